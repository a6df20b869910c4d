## What a NavigationAgent2D or 3D is up to. The two have the same members, and no common class.
##
## It never calls [code]get_next_path_position[/code], [code]is_navigation_finished[/code] or
## [code]is_target_reachable[/code]: those move the agent on, and so would change the game.

const Avoidance := preload("avoidance.gd")
const Names := preload("names.gd")
const Space := preload("space.gd")

var agent: Node
var avoidance: Avoidance

var _space: Space
var _points := PackedVector3Array()
## A path is kept as it is made: a game that sets the target on every tick wipes it before we look.
var _raw_points: Variant
var _raw_types := PackedInt32Array()
var _raw_owners := PackedInt64Array()
var _planned_frame := -1
var _planned_for := Vector3.ZERO
var _path := {}
var _is_finished := false
var _was_at_target := false


func _init(navigation_agent: Node, space: Space) -> void:
	agent = navigation_agent
	avoidance = Avoidance.new(agent, space)
	_space = space
	agent.connect(&"path_changed", _on_path_changed)
	agent.connect(&"navigation_finished", _on_finished)


func has_path() -> bool:
	return _raw_points != null and len(_raw_points) > 0


## Whether it has a path that it has yet to come to the end of.
func is_under_way() -> bool:
	return has_path() and not _is_finished


## How far its path ends from the target that it was planned for.
func shortfall() -> float:
	return _space.vector(_raw_points[-1]).distance_to(_planned_for) if has_path() else INF


func arrive_radius() -> float:
	return agent.get(&"target_desired_distance")


## Its target, or null: before it is first given one, and from the sample after it has reached it.
func take_goal() -> Variant:
	var target := _space.vector(agent.get(&"target_position"))
	var is_at_target: bool = agent.call(&"is_target_reached")
	var is_done := is_at_target and _was_at_target
	_was_at_target = is_at_target
	if is_done or (_planned_frame < 0 and target == Vector3.ZERO):
		return null
	return target


## The `path` field.
func path() -> Variant:
	if _planned_frame < 0:
		return null
	if _path.is_empty():
		_points = _space.vectors(_raw_points)
		_path = {"status": _status(), "points": _points, "planned_frame": _planned_frame}
	return _path


func waypoint() -> int:
	var index: int = agent.call(&"get_current_navigation_path_index")
	return clampi(index, 0, maxi(_points.size() - 1, 0))


## The way from a point to the next waypoint.
func heading(from: Vector3) -> Vector3:
	path()
	return _space.along_the_ground(_points[waypoint()] - from).normalized()


## The link that it is between the two ends of, or null.
func link() -> Variant:
	var from := waypoint() - 1
	if _is_finished or from < 0 or from >= mini(_raw_types.size(), _raw_owners.size()):
		return null
	# Some paths mark the far end of a link as the link's too.
	var is_past := from > 0 and _raw_owners[from - 1] == _raw_owners[from]
	if _raw_types[from] != NavigationPathQueryResult3D.PATH_SEGMENT_TYPE_LINK or is_past:
		return null
	var owner := instance_from_id(_raw_owners[from]) as Node
	return Names.of_link(owner) if owner else "link"


func _status() -> String:
	if _points.is_empty():
		return "failed"
	return "complete" if shortfall() <= arrive_radius() else "partial"


func _on_path_changed() -> void:
	var result: Object = agent.call(&"get_current_navigation_result")
	# Godot tries a path that failed again on every tick, which is no new plan of the game's.
	if _planned_frame >= 0 and not has_path() and len(result.get(&"path")) == 0:
		return
	_raw_points = result.get(&"path")
	_raw_types = result.get(&"path_types")
	_raw_owners = result.get(&"path_owner_ids")
	_planned_frame = Engine.get_physics_frames()
	_planned_for = _space.vector(agent.get(&"target_position"))
	_path = {}
	_is_finished = false
	_was_at_target = false


func _on_finished() -> void:
	_is_finished = true
