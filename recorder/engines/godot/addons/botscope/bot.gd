## One node that is recorded as a bot.

signal has_news(bot: RefCounted)
## With nothing in its way, it has gone back the way that it came.
signal turned_round(bot: RefCounted)

const Behaviour := preload("behaviour.gd")
const Chase := preload("chase.gd")
const Move := preload("move.gd")
const Names := preload("names.gd")
const Plain := preload("plain.gd")
const Plan := preload("plan.gd")
const Space := preload("space.gd")
const Space2D := preload("space_2d.gd")
const Space3D := preload("space_3d.gd")

## A recorded node in this group is a person's, and is not diagnosed.
const HUMAN_GROUP := &"botscope_human"
## A bot that is this many radii from the navmesh is off it. One against a wall is nearly one away.
const OFF_NAVMESH_RADII := 1.5
## An agent's max_speed is seldom set. One of at most this many radii a second says that the bot is slow.
const SLOW_RADII := 1.0
## A step of more than this many radii may be a teleport, and gives no velocity.
const LEAP_RADII := 8.0
## A bot within this many radii of the end of its path has gone as far as that goes.
const PATH_END_RADII := 5.0
## A bot within this many radii of its waypoint, seen from above, is right under or over it.
const WAYPOINT_RADII := 0.25

static var _flat := Space2D.new()
static var _solid := Space3D.new()

var id: int
var node: Node
var space: Space
## The instance ids of its node and of its body.
var keys: Array[int]
var radius := 0.0
var is_introduced := false

var _body: Node
var _plan: Plan
var _chase: Chase
var _behaviour: Behaviour
var _was_solid := false
var _was_processing := false
var _height := 0.0
## From its node's origin to its feet.
var _to_feet := Vector3.ZERO
var _last_position := Vector3.ZERO
var _last_step := Vector3.ZERO
var _last_seconds := NAN
var _held := {}
## The held fields that have changed since its last sample.
var _changed := {}
var _blackboard := {}
var _decisions: Array[Dictionary] = []


func _init(bot_id: int, bot_node: Node, behaviour_source: String) -> void:
	id = bot_id
	node = bot_node
	space = _flat as Space if node is Node2D else _solid as Space
	_body = _body_of(node)
	_chase = Chase.new(_body, space)
	keys = [node.get_instance_id(), _body.get_instance_id()]
	_behaviour = Behaviour.new(behaviour_source) if behaviour_source else null


func collision_mask() -> int:
	var is_body := is_instance_valid(_body) and (_body is PhysicsBody3D or _body is PhysicsBody2D)
	return _body.get(&"collision_mask") if is_body else 0


func follow(agent: Node) -> void:
	if _plan == null or not is_instance_valid(_plan.agent):
		_plan = Plan.new(agent, space)


## One that waits in a pool, with its processing disabled, is not.
func is_in_play() -> bool:
	if not (is_instance_valid(node) and is_instance_valid(_body) and node.is_inside_tree()):
		return false
	return node.can_process() or node.get_tree().paused


func has_path() -> bool:
	return _plan != null and _plan.has_path()


func navigation_map() -> RID:
	return _plan.agent.call(&"get_navigation_map")


## Its entry in a frame's `joined`. Its name and shape are read now, since spawners set them late.
func introduce() -> Dictionary:
	var info := {"id": id, "name": Names.of(_body), "human": node.is_in_group(HUMAN_GROUP)}
	var size := space.size_of(_body, space.pose_of(node).origin, _plan.agent if _has_agent() else null)
	radius = size["radius"]
	_height = size["height"]
	_to_feet = size["to_feet"]
	info.merge({"radius": radius, "height": _height})
	if _has_agent() and _plan.arrive_radius() > 0.0:
		info["arrive_radius"] = _plan.arrive_radius()
	if _has_agent() and _plan.top_speed() > 0.0 and _plan.top_speed() <= SLOW_RADII * radius:
		info["speed"] = _plan.top_speed()
	_was_solid = space.is_collider(_body) and space.layers_of(_body) != 0
	is_introduced = true
	return info


## It will be introduced again, with all that it holds.
func forget_trace() -> void:
	is_introduced = false
	_changed = _held.duplicate()
	_last_seconds = NAN


## Its entry in a frame's `bots`. [param describe] says what kind of thing a collider is.
func sample(seconds: float, describe: Callable) -> Dictionary:
	var position := space.pose_of(node).origin
	var step := Vector3.ZERO if is_nan(_last_seconds) else position - _last_position
	var entry := {"id": id, "pos": position + _to_feet, "yaw": space.yaw_of(node)}
	if seconds > _last_seconds and step.length() <= LEAP_RADII * radius:
		entry["vel"] = step / (seconds - _last_seconds)
	_last_position = position
	_last_seconds = seconds

	var plan := _plan if _has_agent() else null
	var move := Move.new(_body, space, plan, step, radius)
	if move.want != null:
		entry["want"] = move.want
	var contacts := move.contacts(describe) if move.is_obstructed() else []
	if step.dot(_last_step) < 0.0 and not move.is_still and contacts.is_empty():
		turned_round.emit(self)
	_last_step = step
	var forces := plan.avoidance.forces() if plan else {}
	if forces:
		entry["forces"] = forces
	if forces and contacts.is_empty():
		contacts = _obstacle_contacts(position + _to_feet, describe)
	if contacts:
		entry["contact"] = contacts
	elif move.can_collide:
		entry["contact"] = null
	if plan:
		_sample_plan(move, position, seconds, contacts, describe)
	elif _plan:
		for field: String in ["goal", "path", "link"]:
			set_held(field, null)
	if _behaviour:
		begin_behaviour(_behaviour.read(node), "")
	if _decisions:
		entry["decisions"] = _decisions
		_decisions = []
	if _changed:
		entry.merge(_changed)
		_changed = {}
	return entry


func set_held(field: String, value: Variant) -> void:
	var old: Variant = _held.get(field, self)
	if typeof(old) != typeof(value) or old != value:
		_held[field] = value
		_changed[field] = value


func remember(key: String, value: Variant) -> void:
	_blackboard[key] = value
	set_held("blackboard", _blackboard.duplicate())


func begin_behaviour(branch: String, reason: String) -> void:
	var before: Variant = _held.get("behaviour")
	if branch.is_empty() or before == branch:
		return
	set_held("behaviour", branch)
	var decision := {"kind": "transition", "node": branch, "from": before}
	decision["reason"] = Plain.text_or_null(reason)
	_add_decision(decision)


func decide(chosen: String, reason: String, rejected: Dictionary) -> void:
	var losers := []
	for option: Variant in rejected:
		losers.append({"option": str(option), "reason": str(rejected[option])})
	var decision := {"kind": "choice", "node": _held.get("behaviour", ""), "chosen": chosen}
	decision.merge({"reason": Plain.text_or_null(reason), "rejected": losers})
	_add_decision(decision)


func check_navmesh() -> void:
	if is_introduced and is_in_play() and _has_agent():
		var feet := space.pose_of(node).origin + _to_feet
		var away := space.nearest_on_map(navigation_map(), feet) - feet
		var across := space.along_the_ground(away)
		var is_near := across.length() <= OFF_NAVMESH_RADII * radius
		set_held("on_navmesh", is_near and (away - across).length() <= _height)


func _sample_plan(move: Move, position: Vector3, seconds: float, contacts: Array, describe: Callable) -> void:
	var goal: Variant = _plan.take_goal()
	if goal != null:
		_plan.is_chasing = _chase.follow(goal as Vector3, seconds, radius)
		_plan.history.follow(goal as Vector3, space.along_the_ground(position), move.want, seconds, radius)
		if _plan.history.is_resting and contacts.is_empty() and _means_to_rest(position, move, describe):
			goal = null
	if _is_switched_off(move.is_still) or goal == null:
		for field: String in ["goal", "path", "link"]:
			set_held(field, null)
		_chase.take_place(position, true)
		return
	set_held("goal", goal)
	set_held("path", _plan.path())
	set_held("link", _plan.link())
	set_held("waypoint", _plan.waypoint())
	var reach := _plan.arrive_radius()
	if (contacts or _plan.is_chasing) and _is_at_quarry(goal as Vector3, position, move, contacts, seconds):
		reach = position.distance_to(goal as Vector3) + radius
	if reach > 0.0:
		set_held("goal_radius", reach)


## One that presses against its quarry or the mob round it has arrived, whatever its agent wants.
func _is_at_quarry(goal: Vector3, position: Vector3, move: Move, contacts: Array, seconds: float) -> bool:
	var touches_it := move.touches_body_at(goal, Chase.QUARRY_RADII * radius)
	_chase.take_place(position, touches_it or position.distance_to(goal) <= _plan.arrive_radius())
	if touches_it or not _chase.is_in_the_mob(seconds, _plan.avoidance.spacing(radius)):
		return touches_it
	var is_held_by_bodies := contacts.is_empty() or contacts.any(_is_with_a_bot)
	return is_held_by_bodies and _plan.shortfall() <= _height and _plan.link() == null


## Whether a bot that stands short of its target has chosen to. One that has never walked has not
## shown that it can, and a game that calls [code]hold[/code] says itself when a bot means to stand.
func _means_to_rest(position: Vector3, move: Move, describe: Callable) -> bool:
	var history := _plan.history
	if not _plan.is_unplanned() and not _could_go_on(position):
		return false
	if _plan.is_chasing:
		return history.has_walked or _chase.is_in_range(position, radius)
	if "hold" in _held or move.is_waiting_behind(describe):
		return false
	return history.has_set_out or history.may_yet_set_out


## Whether nothing about its path accounts for its standing.
func _could_go_on(position: Vector3) -> bool:
	if not _plan.is_under_way() or _plan.link() != null:
		return false
	if _plan.way_on(position).length() <= WAYPOINT_RADII * radius:
		return false
	var is_midway := _plan.history.has_set_out and _plan.distance_to_end(position) > PATH_END_RADII * radius
	return _plan.shortfall() <= _height or is_midway


## A corpse keeps its path. What shows is that its script or its collision has been switched off.
func _is_switched_off(is_still: bool) -> bool:
	var is_processing := _body.is_physics_processing()
	_was_processing = _was_processing or is_processing
	var has_lost_collision := is_still and _was_solid and space.layers_of(_body) == 0
	return has_lost_collision or (is_still and _was_processing and not is_processing)


## A NavigationObstacle that is part of a body goes by that body's name.
func _obstacle_contacts(feet: Vector3, describe: Callable) -> Array:
	var found := _plan.avoidance.obstacle_at(feet, _height)
	if found.is_empty():
		return []
	var obstacle: Node = found["node"]
	var thing := obstacle.get_parent() if space.is_collider(obstacle.get_parent()) else obstacle
	var contact: Dictionary = describe.call(thing)
	if contact["kind"] == "wall":
		contact["kind"] = "dynamic"
	return [contact.merged({"normal": found["normal"], "object": Names.of_collider(thing)})]


func _add_decision(decision: Dictionary) -> void:
	if is_in_play():
		_decisions.append(decision)
		has_news.emit(self)


func _has_agent() -> bool:
	return _plan != null and is_instance_valid(_plan.agent)


static func _is_with_a_bot(contact: Dictionary) -> bool:
	return contact["kind"] == "bot"


## The body that moves a node: the nearest one at or above it, or else the node itself.
static func _body_of(part: Node) -> Node:
	var above := part
	while above:
		var is_static := above is StaticBody3D or above is StaticBody2D
		if (above is PhysicsBody3D or above is PhysicsBody2D) and (above == part or not is_static):
			return above
		above = above.get_parent()
	return part
