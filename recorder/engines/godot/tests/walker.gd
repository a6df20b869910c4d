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
var uses_safe_velocity = true
var waits_at_links = false

@onready var body = get_parent()
@onready var agent = body.get_node("Agent")


func _ready():
	agent.velocity_computed.connect(_on_safe_velocity)
	agent.link_reached.connect(func(_link): speed = 0.0 if waits_at_links else speed)


func _physics_process(_delta):
	if quarry:
		agent.target_position = quarry.global_position
		if body.global_position.distance_to(quarry.global_position) < reach:
			return
	elif stops and (state == State.IDLE or agent.is_target_reached()):
		agent.target_position = stops.pop_front()
		state = State.WALKING
	elif state == State.IDLE:
		return
	var way = agent.get_next_path_position() - body.global_position
	if way is Vector3:
		way.y = 0
	var velocity = way.normalized() * (0.0 if agent.is_navigation_finished() else speed)
	if agent.avoidance_enabled:
		agent.velocity = velocity
	elif not agent.is_navigation_finished():
		_move(velocity)


func _on_safe_velocity(velocity):
	if uses_safe_velocity:
		_move(velocity)


func _move(velocity):
	if body is RigidBody3D:
		body.linear_velocity = velocity
	elif body is CharacterBody3D:
		body.velocity = velocity + Vector3.UP * (body.velocity.y - 9.8 / 60)
		body.move_and_slide()
	elif body is CharacterBody2D:
		body.velocity = velocity
		body.move_and_slide()
	else:
		body.global_position += velocity / 60
