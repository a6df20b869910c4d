extends CharacterBody3D
## Walks between two stops. It knows nothing of Botscope.

@export var stops: Array[Vector3] = [Vector3(9, 0, -4), Vector3(-9, 0, 4)]
@export var speed := 4.0

@onready var agent: NavigationAgent3D = $Agent


func _ready() -> void:
	await get_tree().create_timer(0.5, false, true).timeout
	agent.target_reached.connect(_go_on, CONNECT_DEFERRED)
	agent.target_position = stops[0]


func _physics_process(delta: float) -> void:
	if agent.is_navigation_finished():
		return
	var way := (agent.get_next_path_position() - global_position) * Vector3(1, 0, 1)
	velocity = way.normalized() * speed + Vector3.UP * velocity.y + get_gravity() * delta
	rotation.y = atan2(-way.x, -way.z)
	move_and_slide()


func _go_on() -> void:
	stops.reverse()
	agent.target_position = stops[0]
