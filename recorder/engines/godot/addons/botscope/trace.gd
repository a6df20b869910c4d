## The recording of one level: its header, and a frame for each tick.

const Advice := preload("advice.gd")
const Level := preload("level.gd")
const Props := preload("props.gd")
const Roster := preload("roster.gd")
const Space := preload("space.gd")
const TraceFile := preload("trace_file.gd")

## Many games build or bake their level in play. It is read once a bot has a path, or after this.
const SETTLING_SECONDS := 5.0
## Botscope's thresholds suit a bot of this radius in metres, which gives pixels their scale.
const USUAL_RADIUS := 0.4
## Asking the navigation map for its nearest point is slow, so one bot asks in so many ticks.
const NAVMESH_TICKS := 4

var _tree: SceneTree
## The one that the bots are in, which may be a SubViewport.
var _viewport: Viewport
var _roster: Roster
var _space: Space
var _props: Props
var _file: TraceFile
var _level: Level
var _first_radius: float
var _is_begun := false
var _has_path := false
var _seconds := 0.0
var _start_seconds := Engine.get_physics_frames() / float(Engine.physics_ticks_per_second)
var _held := {}


func _init(path: String, tree: SceneTree, roster: Roster) -> void:
	_tree = tree
	_roster = roster
	_space = roster.first().space
	_viewport = roster.first().node.get_viewport()
	_level = Level.new(tree, _space)
	_props = Props.new(_space, roster)
	_file = TraceFile.new(path, _space.is_flat)
	for bot in roster.all():
		bot.forget_trace()
	for node in _level.nodes():
		consider(node)


func consider(node: Node) -> void:
	if Props.can_move(node) or (_is_begun and _space.is_collider(node)):
		_props.add(node)


func is_over() -> bool:
	return _level.has_gone()


## [param lists] are the events and shapes that the game has added.
func record(delta: float, lists: Dictionary[String, Array]) -> void:
	var number := Engine.get_physics_frames()
	var is_paused := _tree.paused or delta == 0.0
	_seconds += delta if delta > 0.0 else 1.0 / Engine.physics_ticks_per_second
	var frame := {"frame": number, "time": _start_seconds + _seconds}
	frame.merge(lists)
	_hold(frame, "phase", "paused" if is_paused else "play")
	_hold(frame, "camera", _space.camera(_viewport if is_instance_valid(_viewport) else _tree.root))
	if not is_paused:
		_follow_navmesh(frame, number)
		_sample_bots(frame, number)
		frame["props"] = _props.changes()
	_file.write(frame)
	if not _is_begun and (_has_path or _seconds >= SETTLING_SECONDS):
		_begin(_level.read(_roster, _first_radius))
		for node in _level.dormant:
			_props.add(node)


func close() -> void:
	if not _is_begun:
		_begin({})
	_file.close()


func _begin(level: Dictionary) -> void:
	var header := {
		"botscope": 1,
		"tick_hz": Engine.physics_ticks_per_second,
		"engine": "godot",
		"game": ProjectSettings.get_setting("application/config/name"),
		"level": _level.name,
		"advice": Advice.for_level(_space.is_flat, _level.is_tiled),
	}
	var build := str(ProjectSettings.get_setting("application/config/version", ""))
	if build:
		header["build"] = build
	if _space.is_flat:
		var scale := maxf(_first_radius, 1.0) / USUAL_RADIUS
		header.merge({"flat": true, "unit": "px", "units_per_metre": scale})
	header.merge(level)
	_file.begin(header)
	_is_begun = true


func _sample_bots(frame: Dictionary, number: int) -> void:
	var samples := []
	var joined := []
	for bot in _roster.due(number):
		if bot.is_in_play() and bot.space == _space:
			if not bot.is_introduced:
				joined.append(bot.introduce())
			samples.append(bot.sample(_seconds, _describe_collider))
			_has_path = _has_path or bot.has_path()
			_first_radius = _first_radius if _first_radius else bot.radius
		else:
			if bot.is_introduced:
				samples.append({"id": bot.id, "left": true})
				bot.forget_trace()
			_roster.drop_if_freed(bot)
	frame["bots"] = samples
	if joined:
		frame["joined"] = joined


## What a contact with a node is with.
func _describe_collider(node: Node) -> Dictionary:
	var bot := _roster.bot_of(node)
	if bot:
		return {"kind": "bot", "bot": bot.id} if bot.is_introduced else {"kind": "bot"}
	if _level.is_prop(node):
		_props.add(node)
	return {"kind": "dynamic" if _props.has(node) else "wall"}


## The header keeps the first navmesh. After a rebake, each bot says whether it is on the new one.
func _follow_navmesh(frame: Dictionary, number: int) -> void:
	if not _is_begun:
		return
	if _level.has_new_navmesh():
		var events: Array = frame.get_or_add("events", [])
		events.append({"kind": "navmesh", "text": "the navigation map changed"})
	var bots := _roster.all()
	if _level.is_rebaked and bots and number % NAVMESH_TICKS == 0:
		bots[floori(number / float(NAVMESH_TICKS)) % bots.size()].check_navmesh()


func _hold(frame: Dictionary, field: String, value: Variant) -> void:
	if value != null and not (_held.has(field) and _held[field] == value):
		_held[field] = value
		frame[field] = value
