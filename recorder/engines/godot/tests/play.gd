extends Node
## Plays the case that is named after `--`: a function of one of the scripts below.

const CASES = [preload("cases_3d.gd"), preload("habits_3d.gd"), preload("cases_2d.gd")]


func _ready():
	var wanted = OS.get_cmdline_user_args()[0]
	for script in CASES:
		var stage = script.new()
		if stage.has_method(wanted):
			add_child(stage)
			await stage.call(wanted)
			get_tree().quit()
		else:
			stage.free()
