extends Node2D
## Paints its frame's number in sixteen bars, with the lowest bit on the left, for the seconds that
## are given after `--`. It stands still for half a second in every ten, as a game that loads does.

const BITS = 16
const BETWEEN_HITCHES = 600


func _ready():
	var bot = Node2D.new()
	bot.add_to_group("botscope")
	add_child(bot)


func _process(_delta):
	queue_redraw()


func _physics_process(_delta):
	var frame = Engine.get_physics_frames()
	if frame % BETWEEN_HITCHES == BETWEEN_HITCHES - 150:
		OS.delay_msec(500)
	if frame >= int(OS.get_cmdline_user_args()[0]) * Engine.physics_ticks_per_second:
		get_tree().quit()


func _draw():
	var bar = get_viewport_rect().size / Vector2(BITS, 1)
	for bit in BITS:
		var is_set = Engine.get_physics_frames() >> bit & 1
		draw_rect(Rect2(Vector2(bit * bar.x, 0), bar), Color.WHITE if is_set else Color.BLACK)
