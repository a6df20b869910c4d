extends Node
## Drives its parent as Godot's navigation tutorial does, in 2D or 3D.

enum State { IDLE, WALKING }

var state: State = State.IDLE
var speed = 4.0
## A node whose position is the target on every tick.
var quarry
## It stands when its quarry is this near, and does not tell its agent.
var reach = 0.0
var stops = []
## It waits for this many seconds after it has set each target but the first.
var delay = 0.0
## It only sets its target.
var asks_for_path = true
## It only sets its velocity.
var slides = true
var uses_move_and_collide = false
var uses_safe_velocity = true
## It gives its velocity to the agent even while avoidance is off.
var counts_on_avoidance = false
var waits_at_links = false
var moves_in_process = false

var _waits_for = 0.0

@onready var body = get_parent()
@onready var agent = body.get_node("Agent")


func _ready():
	agent.velocity_computed.connect(_on_safe_velocity)
	agent.link_reached.connect(func(_link): speed = 0.0 if waits_at_links else speed)


func _process(delta):
	if moves_in_process:
		_walk(delta)


func _physics_process(delta):
	if not moves_in_process:
		_walk(delta)


func _walk(delta):
	if quarry:
		agent.target_position = quarry.global_position
		if body.global_position.distance_to(quarry.global_position) < reach:
			return
	elif stops and (state == State.IDLE or agent.is_target_reached()):
		agent.target_position = stops.pop_front()
		_waits_for = delay if state == State.WALKING else 0.0
		state = State.WALKING
	elif state == State.IDLE:
		return
	_waits_for -= delta
	if _waits_for > 0.0 or not asks_for_path:
		return
	var way = agent.get_next_path_position() - body.global_position
	if way is Vector3:
		way.y = 0
	var velocity = way.normalized() * (0.0 if agent.is_navigation_finished() else speed)
	if agent.avoidance_enabled or counts_on_avoidance:
		agent.velocity = velocity
	elif not agent.is_navigation_finished():
		_move(velocity)


func _on_safe_velocity(velocity):
	if uses_safe_velocity:
		_move(velocity)


func _move(velocity):
	if body is RigidBody3D or body is RigidBody2D:
		body.linear_velocity = velocity
	elif uses_move_and_collide:
		body.move_and_collide(velocity / 60)
	elif body is CharacterBody3D or body is CharacterBody2D:
		if velocity is Vector3:
			velocity.y = body.velocity.y - 9.8 / 60
		body.velocity = velocity
		if slides:
			body.move_and_slide()
	else:
		body.global_position += velocity / 60
