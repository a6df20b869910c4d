## What to try for each cause, in Godot's words. Botscope adds it to its own advice.
## {D} stands for 2D or 3D.

const BY_CAUSE := {
	"snagged":
	(
		"Lower the agent's path_desired_distance so that it turns corners later, "
		+ "or bake with an agent_radius that covers the whole collision shape."
	),
	"navmesh-mismatch":
	(
		"In Godot, the collider must be in the region's source geometry, "
		+ "and agent_radius must fit the body."
	),
	"blocked-by-object":
	(
		"Bake again after placing it, with a NavigationObstacle{D} that has affect_navigation_mesh "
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
	"Make path_desired_distance and target_desired_distance larger than one physics tick's move.",
	"orbit": "Raise path_desired_distance.",
	"move-not-applied":
	(
		"An agent moves nothing: on every physics tick, call get_next_path_position, set the velocity "
		+ "and call move_and_slide. With avoidance_enabled, connect velocity_computed, move the body "
		+ "there, and check max_speed."
	),
	"creeping":
	(
		"move_and_slide multiplies the velocity by delta itself, so do not do that too. "
		+ "With avoidance_enabled, check max_speed. For a bot that is meant to be this slow, "
		+ "set max_speed to its speed."
	),
	"death-loop":
	(
		"Cut the place out of the navmesh with a NavigationObstacle{D} that has affect_navigation_mesh, "
		+ "or give it a region of its own with a high travel_cost."
	),
	"replanning": "Setting target_position plans again. Set it only when the target has moved some way.",
	"unreachable":
	(
		"Check is_target_reachable and navigation_layers, snap the target with "
		+ "map_get_closest_point, or join the two parts with a NavigationLink{D}."
	),
	"off-navmesh": "Snap the spawn point with NavigationServer{D}.map_get_closest_point.",
	"fell-out-of-world":
	"Give the floor a collider on a layer in the body's collision_mask, or bake from colliders.",
	"stuck-on-link":
	"A NavigationLink{D} only plans: the script must move the body across it, on link_reached.",
}

const TILES := (
	"A TileMapLayer's own navigation leaves no room for a body, and knows nothing of other layers: "
	+ "bake a NavigationRegion2D over the tiles instead."
)
const MORE_IN_2D := {"snagged": TILES, "navmesh-mismatch": TILES}

const ORIGIN := (
	"That is measured from the body's origin, "
	+ "so set path_height_offset if the origin is not on the navmesh."
)
const MORE_IN_3D := {
	"navmesh-mismatch":
	"So must agent_height and agent_max_climb: a CharacterBody3D cannot climb a step by itself.",
	"overshoot": ORIGIN,
	"orbit": ORIGIN,
	"move-not-applied": "One that stands right under its waypoint needs a larger path_desired_distance.",
}


## The header's `advice`.
static func by_cause(is_flat: bool) -> Dictionary:
	var more := MORE_IN_2D if is_flat else MORE_IN_3D
	var advice := {}
	for cause: String in BY_CAUSE:
		var text := "%s %s" % [BY_CAUSE[cause], more.get(cause, "")]
		advice[cause] = text.strip_edges().format({"D": "2D" if is_flat else "3D"})
	return advice
