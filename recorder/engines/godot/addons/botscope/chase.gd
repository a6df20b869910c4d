## Whether a bot's goal is the player, or a body that moves. A chaser's script decides how near is near
## enough: it stops to strike or to shoot, or loses interest, and never tells its agent.

const Mob := preload("mob.gd")
const Names := preload("names.gd")
const Space := preload("space.gd")

## A body whose origin is within this many radii of a bot's goal is what the bot is after.
const QUARRY_RADII := 2.0
## A chaser this many radii from its quarry may be in range to shoot.
const RANGE_RADII := 25.0
## Each look is a physics query, so there is at most one in this time.
const LOOK_SECONDS := 1.0

## By the instance id of the quarry.
static var _mobs: Dictionary[int, Mob] = {}
## The instance ids of the nodes that are called the player, which need not be bodies.
static var _players: Dictionary[int, bool] = {}

var _body: Node
var _space: Space
var _mob: Mob
var _goal := Vector3.INF
var _looked_at := Vector3.INF
var _looked_seconds := -INF


func _init(body: Node, space: Space) -> void:
	_body = body
	_space = space


static func consider(node: Node) -> void:
	if (node is Node3D or node is Node2D) and Names.is_player(node):
		_players[node.get_instance_id()] = true


static func can_be_quarry(node: Node) -> bool:
	if node and node.get_instance_id() in _players:
		return true
	var is_character := node is CharacterBody3D or node is CharacterBody2D
	return is_character or node is RigidBody3D or node is RigidBody2D


## Returns whether this is a chase. A fresh goal shows that best, since the quarry then moves on.
func follow(goal: Vector3, seconds: float, radius: float) -> bool:
	var pause := LOOK_SECONDS if goal != _goal else 2.0 * LOOK_SECONDS
	_goal = goal
	if goal != _looked_at and goal.is_finite() and absf(seconds - _looked_seconds) >= pause:
		_looked_at = goal
		_looked_seconds = seconds
		var quarry := _nearest_quarry(QUARRY_RADII * radius)
		_mob = _mob_round(quarry) if quarry else null
	return _mob != null


func is_in_range(position: Vector3, radius: float) -> bool:
	return position.distance_to(_goal) <= RANGE_RADII * radius


## [param is_satisfied] is whether it has come as near as it wants to.
func take_place(position: Vector3, is_satisfied: bool) -> void:
	if _mob:
		_mob.note(get_instance_id(), _space.along_the_ground(_goal - position).length(), is_satisfied)


## Whether only its quarry and the mob round it keep it from coming nearer.
func is_in_the_mob(seconds: float, radius: float) -> bool:
	return _mob != null and _mob.holds_back(get_instance_id(), seconds, radius)


func _nearest_quarry(within: float) -> Node:
	var nearest: Node
	var near := _space.bodies_in(_body, Transform3D(Basis.IDENTITY, _goal), Vector3.ONE * 2.0 * within)
	for other: Node in near + _players_in_play():
		if other != _body and can_be_quarry(other):
			var distance := _space.pose_of(other).origin.distance_to(_goal)
			if distance <= within:
				within = distance
				nearest = other
	return nearest


func _players_in_play() -> Array[Node]:
	var found: Array[Node] = []
	for key: int in _players.keys():
		var player := instance_from_id(key) as Node
		if player == null or not player.is_inside_tree():
			_players.erase(key)
		elif (player is Node2D) == _space.is_flat:
			found.append(player)
	return found


static func _mob_round(quarry: Node) -> Mob:
	if quarry.get_instance_id() not in _mobs:
		for key: int in _mobs.keys():
			if not is_instance_id_valid(key):
				_mobs.erase(key)
		_mobs[quarry.get_instance_id()] = Mob.new()
	return _mobs[quarry.get_instance_id()]
