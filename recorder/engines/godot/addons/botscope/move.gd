## What a bot's body asked for in its last move, and what stopped it, as far as shows from outside.

const Chase := preload("chase.gd")
const Names := preload("names.gd")
const Plan := preload("plan.gd")
const Space := preload("space.gd")

## A step shorter than this many radii is none.
const STILL_RADII := 0.002
## A body that does not slide is tested for an obstacle this many radii ahead.
const PROBE_RADII := 0.25
## One that stands may be waiting for something this many radii ahead.
const WAITING_RADII := 3.0

## The velocity that it asked for, or null if that cannot be known.
var want: Variant
var can_collide: bool
var is_still: bool

var _space: Space
var _body: Node
var _radius: float
var _ahead: Node
## The surface of each KinematicCollision2D or 3D, but for those with the floor.
var _collisions: Dictionary[Object, String] = {}


## [param step] is how far it has moved since it was last looked at.
func _init(body: Node, space: Space, plan: Plan, step: Vector3, radius: float) -> void:
	_space = space
	_body = body
	_radius = radius
	can_collide = body is PhysicsBody3D or body is PhysicsBody2D
	is_still = step.length() < STILL_RADII * radius
	var is_under_way := plan != null and plan.is_under_way()
	var is_character := body is CharacterBody3D or body is CharacterBody2D
	if is_character:
		_read_character(plan)
	var asked: Variant = plan.avoidance.asked_velocity() if plan else null
	if asked != null and (is_under_way or not is_still):
		want = asked
	elif is_still and is_under_way and not plan.history.has_walked and plan.avoidance.ignored_velocity():
		want = plan.avoidance.ignored_velocity()
	if can_collide and is_under_way and (want == null or is_still) and _collisions.is_empty():
		_probe(plan.way_on(space.pose_of(body).origin))
	if is_still and is_character and asked != null and _declines_avoidance(plan):
		want = Vector3.ZERO


func is_obstructed() -> bool:
	return not _collisions.is_empty()


## [param describe] says what kind of thing a collider is.
func contacts(describe: Callable) -> Array:
	var found: Dictionary[Node, Dictionary] = {}
	for collision in _collisions:
		var collider: Node = collision.call(&"get_collider") as Node
		if collider == null or collider in found:
			continue
		var contact: Dictionary = describe.call(collider)
		if contact["kind"] == "wall":
			contact["kind"] = _collisions[collision]
		var normal := _space.vector(collision.call(&"get_normal"))
		contact.merge({"normal": normal, "object": Names.of_collider(collider)})
		found[collider] = contact
	return found.values()


## Whether it stands a little short of a door, a bot or anything else that could make way.
func is_waiting_behind(describe: Callable) -> bool:
	return _ahead != null and describe.call(_ahead)["kind"] != "wall"


## Whether it has run into a body that moves, whose middle is near a point.
func touches_body_at(point: Vector3, within: float) -> bool:
	for collision in _collisions:
		var collider: Node = collision.call(&"get_collider") as Node
		if Chase.can_be_quarry(collider) and _space.pose_of(collider).origin.distance_to(point) <= within:
			return true
	return false


func _read_character(plan: Plan) -> void:
	var has_slid := _space.vector(_body.call(&"get_position_delta")).length() >= STILL_RADII * _radius
	if not is_still:
		# One that is moved by other means, such as move_and_collide, has no real velocity.
		if has_slid and _body.call(&"get_real_velocity"):
			_read_slide()
	elif plan == null or not (plan.is_under_way() or plan.is_unplanned()):
		want = Vector3.ZERO
	elif has_slid and plan.history.has_walked:
		# A script that stops calling move_and_slide leaves its last results standing.
		want = Vector3.ZERO
	else:
		_read_slide()


## move_and_slide overwrites the velocity, but its first collision still has the whole motion.
func _read_slide() -> void:
	var count: int = _body.call(&"get_slide_collision_count")
	var velocity := Vector3.ZERO if count > 0 else _space.vector(_body.get(&"velocity"))
	for index in count:
		var collision: Object = _body.call(&"get_slide_collision", index)
		_add_collision(collision)
		if index == 0:
			var motion := _space.vector(collision.call(&"get_travel") + collision.call(&"get_remainder"))
			velocity = motion / _body.get_physics_process_delta_time()
	want = velocity if _space.can_fly(_body) else _space.along_the_ground(velocity)


func _add_collision(collision: Object) -> void:
	var surface := _space.surface_of(collision, _body)
	if surface != "floor":
		_collisions[collision] = surface


## An agent goes on asking for the last velocity that it was given. A script that means to stand
## may leave it at that, and pass none of it on to the body.
func _declines_avoidance(plan: Plan) -> bool:
	var has_no_velocity := _space.along_the_ground(_space.vector(_body.get(&"velocity"))) == Vector3.ZERO
	return (
		has_no_velocity and plan.history.has_walked and plan.avoidance.lets_it_go() and _collisions.is_empty()
	)


func _probe(way: Vector3) -> void:
	var reach := PROBE_RADII * _radius
	var length := clampf(way.length(), reach, WAITING_RADII * _radius) if is_still else reach
	var collision := _space.test_move(_body, way.normalized() * length) if way.is_finite() else null
	if collision == null:
		return
	if _space.vector(collision.call(&"get_travel")).length() <= reach:
		_add_collision(collision)
	else:
		_ahead = collision.call(&"get_collider") as Node
