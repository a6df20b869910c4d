## What a bot's body asked for in its last move, and what stopped it, as far as shows from outside.

const Chase := preload("chase.gd")
const Names := preload("names.gd")
const Plan := preload("plan.gd")
const Space := preload("space.gd")

## A step shorter than this many radii is none.
const STILL_RADII := 0.002
## A body that does not slide is tested for an obstacle this many radii ahead.
const PROBE_RADII := 0.25

## The velocity that it asked for, or null if that cannot be known.
var want: Variant
var can_collide: bool
var is_still: bool

var _space: Space
var _body: Node
## Each is a KinematicCollision2D or 3D.
var _collisions: Array[Object] = []


## [param step] is how far it has moved since it was last looked at.
func _init(body: Node, space: Space, plan: Plan, step: Vector3, radius: float) -> void:
	_space = space
	_body = body
	can_collide = body is PhysicsBody3D or body is PhysicsBody2D
	is_still = step.length() < STILL_RADII * radius
	var is_under_way := plan != null and plan.is_under_way()
	var asked: Variant = plan.avoidance.asked_velocity() if plan else null
	if body is CharacterBody3D or body is CharacterBody2D:
		# A script that stops calling move_and_slide leaves its last results standing.
		var last_slide := space.vector(body.call(&"get_position_delta"))
		var has_slid := last_slide.length() >= STILL_RADII * radius
		if is_still and (has_slid or not is_under_way):
			want = Vector3.ZERO
		elif has_slid or is_still:
			_read_slide()
	if asked != null and (is_under_way or not is_still):
		want = asked
	if can_collide and _collisions.is_empty() and is_under_way and (want == null or is_still):
		_probe(plan.heading(space.pose_of(body).origin) * PROBE_RADII * radius)


## [param describe] says what kind of thing a collider is.
func contacts(describe: Callable) -> Array:
	var found: Dictionary[Node, Dictionary] = {}
	for collision in _collisions:
		var collider: Node = collision.call(&"get_collider") as Node
		var normal := _space.vector(collision.call(&"get_normal"))
		var surface := _space.surface_of(normal, _body)
		if collider == null or surface == "floor" or collider in found:
			continue
		var contact: Dictionary = describe.call(collider)
		if contact["kind"] == "wall":
			contact["kind"] = surface
		contact.merge({"normal": normal, "object": Names.of_collider(collider)})
		found[collider] = contact
	return found.values()


## Whether it stands, and as far as can be told asks for nothing else.
func is_at_rest() -> bool:
	return is_still and (want == null or want == Vector3.ZERO)


## Whether it has run into a body that moves, whose middle is near a point.
func touches_body_at(point: Vector3, within: float) -> bool:
	for collision in _collisions:
		var collider: Node = collision.call(&"get_collider") as Node
		if Chase.can_be_quarry(collider) and _space.pose_of(collider).origin.distance_to(point) <= within:
			return true
	return false


## move_and_slide overwrites the velocity, but its first collision still has the whole motion.
func _read_slide() -> void:
	var count: int = _body.call(&"get_slide_collision_count")
	var velocity := _space.vector(_body.get(&"velocity"))
	for index in count:
		var collision: Object = _body.call(&"get_slide_collision", index)
		_collisions.append(collision)
	if count > 0:
		var motion := _space.vector(_collisions[0].call(&"get_travel"))
		motion += _space.vector(_collisions[0].call(&"get_remainder"))
		velocity = motion / _body.get_physics_process_delta_time()
	want = velocity if _space.can_fly(_body) else _space.along_the_ground(velocity)


func _probe(motion: Vector3) -> void:
	var collision := _space.test_move(_body, motion) if motion.is_finite() else null
	if collision:
		_collisions.append(collision)
