## What to try, in Godot's words. {D} stands for 2D or 3D.
##
## Advice for a cause comes before Botscope's own, and so adds only what Godot calls things. Advice for
## one variant of a cause, as "unreachable/no-path", takes the place of both.

const ANY_GAME := {
	"snagged": "Bake with an agent_radius that covers the whole collision shape.",
	"snagged/cut-corner":
	(
		"Lower the agent's path_desired_distance so that it turns corners later, "
		+ "or bake with an agent_radius that covers the whole collision shape."
	),
	"navmesh-mismatch/obstacle":
	(
		"Put the collider in the region's source geometry and bake again, with an agent_radius that "
		+ "covers the whole collision shape."
	),
	"navmesh-mismatch/too-wide":
	(
		"The navmesh leaves too little room for this body. Bake with an agent_radius that covers the "
		+ "whole collision shape, corners included, or make the shape smaller. The agent's own radius "
		+ "is only for avoidance."
	),
	"blocked-by-object/obstacle":
	(
		"Bake again after placing it, with a NavigationObstacle{D} that has affect_navigation_mesh "
		+ "if it is not in the source geometry. Avoidance alone does not change a path."
	),
	"blocked-by-object/door":
	(
		"Check what should open it, and that the bot triggers that. Give its doorway a "
		+ "NavigationRegion{D} or NavigationLink{D} of its own, and disable that while it cannot be opened."
	),
	"jam":
	(
		"Agents steer round each other only with avoidance_enabled and a radius that covers the body, "
		+ "and avoidance_priority says who gives way."
	),
	"forces-cancel":
	(
		"Avoidance holds it back, and knows nothing of the path. Lower the agent's radius "
		+ "or time_horizon_agents, or give agents different avoidance_priority."
	),
	"overshoot": ARRIVAL,
	"overshoot/long-step":
	(
		"Make path_desired_distance and target_desired_distance larger than one physics tick's move, "
		+ "or cut the last step short with move_toward."
	),
	"orbit": ARRIVAL,
	"move-not-applied":
	(
		"An agent moves nothing: on every physics tick, call get_next_path_position, set the body's "
		+ "velocity and call move_and_slide."
	),
	"move-not-applied/velocity-lost":
	(
		"If the script sets the agent's velocity, switch on avoidance_enabled, connect velocity_computed, "
		+ "move the body there, and check max_speed. If it sets the body's, call move_and_slide, "
		+ "or check that a RigidBody{D} is not frozen."
	),
	"creeping":
	"move_and_slide multiplies the velocity by delta itself, and avoidance keeps it to max_speed.",
	"creeping/asks-too-little":
	(
		"Do not multiply the velocity by delta: move_and_slide does that itself. Otherwise look for a "
		+ "speed in other units, or a slowing effect that never ends. If it is meant to be this slow, "
		+ "set the agent's max_speed to its speed."
	),
	"death-loop/deadly-place":
	(
		"Cut the place out of the navmesh with a NavigationObstacle{D} that has affect_navigation_mesh, "
		+ "or give it a region of its own with a high travel_cost."
	),
	"replanning": "Setting target_position asks for a new path, even if it has not changed.",
	"unreachable/no-path":
	(
		"Check that the agent's navigation_layers share a layer with those of the region or TileSet, and "
		+ "that the region is enabled and baked: Godot finds no path at all only when it has no navmesh to use."
	),
	"unreachable/stops-short":
	(
		"Join the two parts of the navmesh, with a NavigationLink{D} if they do not meet, or snap the "
		+ "target with map_get_closest_point. Have the script give up when is_target_reachable is false."
	),
	"off-navmesh/placed":
	"Move the spawn point onto the navmesh, or snap it with NavigationServer{D}.map_get_closest_point.",
	"fell-out-of-world/through-floor":
	(
		"The navmesh has a floor here that does not hold the body. Give it a collider on a layer in the "
		+ "body's collision_mask, or bake from colliders."
	),
	"fell-out-of-world/from-link": LINK + " Make it jump there, or disable the link.",
	"stuck-on-link": LINK,
}

const IN_3D := {
	"navmesh-mismatch/too-tall":
	"The body is too tall to pass under it. Bake with an agent_height that covers the collision shape.",
	"navmesh-mismatch/step":
	(
		"A CharacterBody3D cannot climb a step by itself. Put a ramp over it, or bake with an "
		+ "agent_max_climb below its height, so that paths go round."
	),
	"navmesh-mismatch/slope":
	"Bake with an agent_max_slope no steeper than the body's floor_max_angle, or ease the slope.",
	"move-not-applied/at-waypoint":
	(
		"Raise path_desired_distance, or set path_height_offset to bring the path level with the body's "
		+ "origin. The agent measures from that origin, height included, so it never reaches a waypoint "
		+ "that is too far above or below."
	),
}

const ON_TILES := {
	"snagged": NO_MARGIN,
	"snagged/cut-corner": NO_MARGIN + " Then lower path_desired_distance, so that it turns corners later.",
	"navmesh-mismatch/obstacle": OVER_TILES,
	"navmesh-mismatch/too-wide": NO_MARGIN,
	"blocked-by-object/obstacle": OVER_TILES,
}

const ARRIVAL := "The agent's path_desired_distance and target_desired_distance say how near counts as there."
const LINK := "A NavigationLink{D} only plans: the script must move the body across it, on link_reached."
const NO_MARGIN := (
	"A TileMapLayer's own navigation leaves no room for a body. Bake a NavigationRegion2D over the tiles "
	+ "instead, with an agent_radius that covers the whole collision shape."
)
const OVER_TILES := (
	"A TileMapLayer's own navigation knows nothing of colliders or other layers. Bake a NavigationRegion2D "
	+ "over the tiles instead, with the obstacle in its source geometry."
)


## The header's `advice`. [param is_tiled] is whether any of the navmesh is a TileMapLayer's.
static func for_level(is_flat: bool, is_tiled: bool) -> Dictionary:
	var advice := ANY_GAME.duplicate()
	if is_tiled:
		advice.merge(ON_TILES, true)
	if not is_flat:
		advice.merge(IN_3D, true)
	for key: String in advice:
		advice[key] = (advice[key] as String).format({"D": "2D" if is_flat else "3D"})
	return advice
