extends AudioStreamPlayer
## A tap for each stride of the body that it is in, so that a clip has something to hear.

const STRIDE := 1.2
const RATE := 22050
const SAMPLES := 2000

var _walked := 0.0


func _ready() -> void:
	var levels := PackedByteArray()
	for index in SAMPLES:
		var fading := 1.0 - index / float(SAMPLES)
		levels.append(roundi(80.0 * fading * fading * sin(TAU * 160.0 * index / RATE)))
	var tap := AudioStreamWAV.new()
	tap.mix_rate = RATE
	tap.data = levels
	stream = tap


func _physics_process(delta: float) -> void:
	_walked += (get_parent() as CharacterBody3D).get_real_velocity().length() * delta
	if _walked >= STRIDE:
		_walked = 0.0
		play()
