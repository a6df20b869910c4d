## What to try for each cause, in Godot's words. Botscope adds it to its own advice.

const BY_CAUSE := {
	"snagged":
	(
		"Lower the agent's path_desired_distance so that it turns corners later, "
		+ "or bake with an agent_radius that covers the whole collision shape."
	),
	"navmesh-mismatch":
	(
		"In Godot, the collider must be in the region's source geometry, and agent_radius, agent_height "
		+ "and agent_max_climb must fit the body. A CharacterBody3D cannot climb a step by itself."
	),
	"blocked-by-object":
	(
		"Bake again after placing it, with a NavigationObstacle that has affect_navigation_mesh "
		+ "if it is not in the source geometry. Avoidance alone does not change a path."
	),
	"jam":
	(
		"Switch on avoidance_enabled, with a radius that covers the body and an "
		+ "avoidance_priority for who gives way, or widen the passage."
	),
	"forces-cancel":
	(
		"Avoidance holds it back, and knows nothing of the path. Lower the agent's radius "
		+ "or time_horizon_agents, or give agents different avoidance_priority."
	),
	"overshoot":
	(
		"Make path_desired_distance and target_desired_distance larger than one physics tick's move, "
		+ "and in 3D than the height between the body's origin and the navmesh."
	),
	"orbit":
	(
		"Raise path_desired_distance. In 3D it is measured from the body's origin, "
		+ "so set path_height_offset if that is above the navmesh."
	),
	"move-not-applied":
	(
		"With avoidance_enabled, connect velocity_computed, move the body there, and check "
		+ "max_speed. Otherwise see that move_and_slide is called. "
		+ "One that stands right under its waypoint needs a larger path_desired_distance."
	),
	"replanning": "Setting target_position plans again. Set it only when the target has moved some way.",
	"unreachable":
	(
		"Check is_target_reachable and navigation_layers, snap the target with "
		+ "map_get_closest_point, or join the two parts with a NavigationLink."
	),
	"off-navmesh": "Snap the spawn point with the NavigationServer's map_get_closest_point.",
	"fell-out-of-world":
	"Give the floor a collider on a layer in the body's collision_mask, or bake from colliders.",
	"stuck-on-link": "A NavigationLink only plans: the script must move the body across it, on link_reached.",
}
