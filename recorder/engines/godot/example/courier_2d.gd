extends CharacterBody2D
## Walks between two stops, and tells Botscope which errand it is on. That call is optional.

@export var stops: Array[Vector2] = [Vector2(950, 170), Vector2(200, 480)]
@export var speed := 170.0

var is_loaded := false

@onready var agent: NavigationAgent2D = $Agent


func _ready() -> void:
	await get_tree().create_timer(0.5, false, true).timeout
	agent.target_reached.connect(_go_on, CONNECT_DEFERRED)
	_go_on()


func _physics_process(_delta: float) -> void:
	if agent.is_navigation_finished():
		return
	velocity = global_position.direction_to(agent.get_next_path_position()) * speed
	move_and_slide()


func _go_on() -> void:
	is_loaded = not is_loaded
	agent.target_position = stops[0 if is_loaded else 1]
	if is_loaded:
		Botscope.behaviour(self, "Deliver", "it has a parcel")
	else:
		Botscope.behaviour(self, "Fetch", "its hands are empty")
