## What a NavigationAgent2D or 3D is up to. The two have the same members, and no common class.
##
## It never calls [code]get_next_path_position[/code], [code]is_navigation_finished[/code] or
## [code]is_target_reachable[/code]: those move the agent on, and so would change the game.

const Avoidance := preload("avoidance.gd")
const Names := preload("names.gd")
const Space := preload("space.gd")
const WalkHistory := preload("walk_history.gd")

const LINK := NavigationPathQueryResult3D.PATH_SEGMENT_TYPE_LINK
## A script that has not asked for a path to its new target in this many ticks has none.
const ASKING_TICKS := 15

var agent: Node
var avoidance: Avoidance
var history := WalkHistory.new()
## A chaser asks for its path over and over as a matter of course.
var is_chasing := false

var _space: Space
var _points := PackedVector3Array()
## A path is kept as it is made: a game that sets the target on every tick wipes it before we look.
var _raw_points: Variant
var _raw_types := PackedInt32Array()
var _raw_owners := PackedInt64Array()
var _planned_frame := -1
var _planned_for := Vector3.ZERO
## The frame since which its target has been another than that.
var _retargeted_frame := -1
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


## Whether it has a target for which its script has asked for no path.
func is_unplanned() -> bool:
	return _raw_points == null and _retargeted_frame >= 0


## How far a point is from the end of its path, along the ground.
func distance_to_end(from: Vector3) -> float:
	return _space.along_the_ground(_space.vector(_raw_points[-1]) - from).length()


## How far its path ends from the target that it was planned for.
func shortfall() -> float:
	return _space.vector(_raw_points[-1]).distance_to(_planned_for) if has_path() else INF


func arrive_radius() -> float:
	return agent.get(&"target_desired_distance")


func top_speed() -> float:
	return agent.get(&"max_speed")


## Its target, or null: before it is first given one, and from the sample after it has reached it.
func take_goal() -> Variant:
	var target := _space.vector(agent.get(&"target_position"))
	var is_at_target: bool = agent.call(&"is_target_reached")
	var is_done := is_at_target and _was_at_target
	_was_at_target = is_at_target
	if is_done or (_planned_frame < 0 and target == Vector3.ZERO):
		return null
	if _planned_frame < 0 or target != _planned_for:
		_outdate_path()
	return target


## The `path` field.
func path() -> Variant:
	if _raw_points == null:
		return null
	if _path.is_empty():
		_points = _space.vectors(_raw_points)
		_path = {"status": _status(), "points": _points, "planned_frame": _planned_frame}
	return _path


func waypoint() -> int:
	var index: int = agent.call(&"get_current_navigation_path_index")
	return clampi(index, 0, maxi(_points.size() - 1, 0))


## From a point to the next waypoint, along the ground.
func way_on(from: Vector3) -> Vector3:
	path()
	return _space.along_the_ground(_points[waypoint()] - from)


## The link that it is between the two ends of, or null.
func link() -> Variant:
	if LINK not in _raw_types or not is_under_way():
		return null
	var from := waypoint() - 1
	if from < 0 or from >= mini(_raw_types.size(), _raw_owners.size()):
		return null
	# Some paths mark the far end of a link as the link's too.
	var is_past := from > 0 and _raw_owners[from - 1] == _raw_owners[from]
	if _raw_types[from] != LINK or is_past:
		return null
	var owner := instance_from_id(_raw_owners[from]) as Node
	return Names.of_link(owner) if owner else "link"


func _status() -> String:
	if _points.is_empty():
		return "failed"
	return "complete" if shortfall() <= arrive_radius() else "partial"


func _outdate_path() -> void:
	if _retargeted_frame < 0:
		_retargeted_frame = Engine.get_physics_frames()
	elif Engine.get_physics_frames() - _retargeted_frame > ASKING_TICKS:
		_raw_points = null


func _on_path_changed() -> void:
	var result: Object = agent.call(&"get_current_navigation_result")
	var target := _space.vector(agent.get(&"target_position"))
	var points: Variant = result.get(&"path")
	# Godot tries a path that failed again on every tick, which is no new plan of the game's.
	var fails_again := _raw_points != null and not has_path() and len(points) == 0
	var changes_nothing := target == _planned_for and (history.is_resting or shortfall() > arrive_radius())
	_planned_for = target
	_retargeted_frame = -1
	if fails_again:
		return
	if not (is_chasing and changes_nothing):
		_planned_frame = Engine.get_physics_frames()
	_raw_points = points
	_raw_types = result.get(&"path_types")
	_raw_owners = result.get(&"path_owner_ids")
	_path = {}
	_is_finished = false
	_was_at_target = false


func _on_finished() -> void:
	_is_finished = true
