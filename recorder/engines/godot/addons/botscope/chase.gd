## Whether a bot's goal is a body that moves. A chaser's script decides how near is near enough:
## it stops to strike or to shoot, or loses interest, and never tells its agent.

const Space := preload("space.gd")

## A body whose origin is within this many radii of a bot's goal is what the bot is after.
const QUARRY_RADII := 2.0
## A mob round its quarry reaches this many radii from it.
const MOB_RADII := 8.0
## Each look is a physics query, so there is at most one in this time.
const LOOK_SECONDS := 1.0

var is_on := false
## It is near its quarry, and another body is nearer.
var is_in_a_mob := false

var _body: Node
var _space: Space
var _goal := Vector3.INF
var _looked_seconds := -INF


func _init(body: Node, space: Space) -> void:
	_body = body
	_space = space


static func can_be_quarry(node: Node) -> bool:
	var is_character := node is CharacterBody3D or node is CharacterBody2D
	return is_character or node is RigidBody3D or node is RigidBody2D


## Only a fresh goal shows whether this is a chase, since the quarry then moves on.
func follow(goal: Vector3, seconds: float, radius: float) -> void:
	var is_fresh := goal != _goal
	_goal = goal
	if seconds - _looked_seconds < LOOK_SECONDS or not (is_fresh or is_on):
		return
	_looked_seconds = seconds
	if is_fresh:
		is_on = _count_within(QUARRY_RADII * radius) > 0
	var away := _space.pose_of(_body).origin.distance_to(goal)
	is_in_a_mob = is_on and away <= MOB_RADII * radius and _count_within(away - radius / 2.0) > 1


## The other bodies that move, whose origins are so near to the goal.
func _count_within(distance: float) -> int:
	var found: Dictionary[Node, bool] = {}
	if distance > 0.0 and _goal.is_finite():
		for other in _space.bodies_near(_body, _goal, distance):
			if can_be_quarry(other) and _space.pose_of(other).origin.distance_to(_goal) <= distance:
				found[other] = true
	found.erase(_body)
	return found.size()
