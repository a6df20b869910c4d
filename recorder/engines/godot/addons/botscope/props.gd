## The bodies that are neither level nor bot: those that can move, and those that came late.

const Names := preload("names.gd")
const Roster := preload("roster.gd")
const Space := preload("space.gd")

## With more props than this they take turns to be looked at.
const LOOKS_PER_TICK := 24
## A trace holds 4,096. Debris beyond this many is left out.
const MOST := 2000


class Prop:
	var key: int
	## 0 while it is not in the trace.
	var id := 0
	var pose: Transform3D


var _space: Space
var _roster: Roster
var _props: Array[Prop] = []
var _keys: Dictionary[int, bool] = {}
var _next := 0
var _last_id := 0
## The layers that bots collide with. A bullet that none of them does is no obstacle.
var _mask := 0


func _init(space: Space, roster: Roster) -> void:
	_space = space
	_roster = roster


## A door is often a static body that a script moves or switches off.
static func can_move(node: Node) -> bool:
	if node is StaticBody3D or node is StaticBody2D:
		var is_animated := node is AnimatableBody3D or node is AnimatableBody2D
		return is_animated or Names.kind_of(node) in ["door", "lift"]
	return node is PhysicsBody3D or node is PhysicsBody2D


func add(node: Node) -> void:
	if _props.size() < MOST and not has(node) and _space.is_collider(node):
		var prop := Prop.new()
		prop.key = node.get_instance_id()
		_keys[prop.key] = true
		# At the head of the turn, so that it is in the trace before a bot can run into it.
		_props.insert(mini(_next, _props.size()), prop)


func has(node: Node) -> bool:
	return _keys.has(node.get_instance_id())


## A frame's `props`.
func changes() -> Array[Dictionary]:
	if _mask == 0 or Engine.get_physics_frames() % Engine.physics_ticks_per_second == 0:
		_mask = _roster.collision_mask()
	var changed: Array[Dictionary] = []
	for look in mini(_props.size(), LOOKS_PER_TICK):
		_next %= _props.size()
		var prop := _props[_next]
		var node := instance_from_id(prop.key) as Node
		var change := _change_of(prop, node)
		if change:
			changed.append(change)
		if node == null or (prop.id == 0 and _roster.bot_of(node)):
			_keys.erase(prop.key)
			_props.remove_at(_next)
		else:
			_next += 1
	return changed


func _change_of(prop: Prop, node: Node) -> Dictionary:
	var change := {"id": prop.id}
	if node == null or not node.is_inside_tree() or not _is_obstacle(node):
		change["left"] = true
		var was_there := prop.id != 0
		prop.id = 0
		return change if was_there else {}
	var pose := _space.pose_of(node)
	if prop.id == 0:
		var shape := _space.shape_of(node)
		if shape.is_empty():
			return {}
		_last_id += 1
		prop.id = _last_id
		change = {"id": prop.id, "name": Names.of_collider(node), "shape": shape}
		change["kind"] = Names.kind_of(node) if Names.kind_of(node) else "body"
	elif pose.is_equal_approx(prop.pose):
		return {}
	prop.pose = pose
	change["pos"] = pose.origin
	change.merge(_space.turn_of(node))
	return change


func _is_obstacle(node: Node) -> bool:
	return _space.is_collider(node) and _space.layers_of(node) & _mask and not _roster.bot_of(node)
