@tool
extends EditorPlugin
## Adds the autoload, and shows the add-on's settings under Project Settings.

const Autoload := preload("botscope.gd")


func _enter_tree() -> void:
	_offer(Autoload.EDITOR_SETTING, false)
	_offer(Autoload.BEHAVIOUR_SETTING, "")


func _enable_plugin() -> void:
	add_autoload_singleton("Botscope", (Autoload as Script).resource_path)


func _disable_plugin() -> void:
	remove_autoload_singleton("Botscope")


func _offer(setting: String, default: Variant) -> void:
	if not ProjectSettings.has_setting(setting):
		ProjectSettings.set_setting(setting, default)
	ProjectSettings.set_initial_value(setting, default)
	ProjectSettings.set_as_basic(setting, true)
