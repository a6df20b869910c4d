extends Node
## Records every navigation agent for Botscope, with no change to the game's scripts.
##
## It is on under [code]botscope run[/code], or in the editor with the project setting
## [code]botscope/record_in_editor[/code], and never in a release export. The calls below are
## optional, and do nothing while it is off. A [param bot] is the agent's parent, or any node in it.

const Bot := preload("bot.gd")
const Recorder := preload("recorder.gd")
const Plain := preload("plain.gd")

const EDITOR_SETTING := "botscope/record_in_editor"
const BEHAVIOUR_SETTING := "botscope/behaviour"

var _recorder: Recorder


func _enter_tree() -> void:
	var path := _out_path()
	if _recorder == null and not path.is_empty():
		_recorder = Recorder.new(path, str(ProjectSettings.get_setting(BEHAVIOUR_SETTING, "")))
		add_child(_recorder)


## Whether it is on, for a game that would rather not work out a reason that nobody reads.
func is_recording() -> bool:
	return _recorder != null


## What the bot is doing, such as [code]"Combat/Chase"[/code]. It may be called on every tick.
func behaviour(bot: Node, branch: String, reason := "") -> void:
	var found := _find(bot)
	if found:
		found.begin_behaviour(branch, reason)


## A choice that it made, and why. [param rejected] gives each option that lost its own reason.
func decision(bot: Node, chosen: String, reason := "", rejected := {}) -> void:
	var found := _find(bot)
	if found:
		found.decide(chosen, reason, rejected)


## Why it stands still on purpose, such as [code]"guard"[/code]. An empty text ends that.
func hold(bot: Node, why: String) -> void:
	var found := _find(bot)
	if found:
		found.set_held("hold", Plain.text_or_null(why))


## Whom it is fighting, or [code]null[/code].
func target(bot: Node, other: Node) -> void:
	var found := _find(bot)
	if found:
		found.set_held("target", _recorder.id_of(other))


## A value to show beside the bot.
func blackboard(bot: Node, key: String, value: Variant) -> void:
	var found := _find(bot)
	if found:
		found.remember(key, Plain.of(value))


## Something that happened. The kinds [code]shot[/code], [code]hit[/code], [code]death[/code] and
## [code]teleport[/code] inform the diagnosis, and any other is shown on the timeline.
func event(kind: String, bot: Node = null, other: Node = null, text := "") -> void:
	if _recorder:
		var fields := {"kind": kind, "bot": _recorder.id_of(bot), "other": _recorder.id_of(other)}
		fields["text"] = Plain.text_or_null(text)
		_recorder.add("events", fields)


## A drawing for this tick, in global coordinates: a [code]line[/code], [code]arrow[/code],
## [code]polygon[/code], [code]box[/code], [code]point[/code] or [code]text[/code].
func shape(kind: String, points: Array, color := Color.WHITE, text := "") -> void:
	if _recorder:
		var fields := {"kind": kind, "points": Plain.of(points), "text": Plain.text_or_null(text)}
		fields["color"] = [color.clamp().r8, color.clamp().g8, color.clamp().b8]
		_recorder.add("shapes", fields)


func _find(node: Node) -> Bot:
	return _recorder.bot_of(node) if _recorder else null


static func _out_path() -> String:
	if not OS.is_debug_build():
		return ""
	if OS.has_environment("BOTSCOPE_OUT"):
		return OS.get_environment("BOTSCOPE_OUT")
	if not (OS.has_feature("editor") and ProjectSettings.get_setting(EDITOR_SETTING, false)):
		return ""
	var now := Time.get_datetime_string_from_system().replace(":", "")
	var path := ProjectSettings.globalize_path("user://botscope/%s.jsonl" % now)
	print('Botscope is recording. To see it: botscope view "%s"' % path)
	return path
