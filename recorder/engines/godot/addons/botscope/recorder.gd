extends Node
## Follows the scene tree, and writes a frame after every physics tick.
##
## A trace is of one level. It begins with the first bot, and ends when its level leaves the tree.

const Avoidance := preload("avoidance.gd")
const Bot := preload("bot.gd")
const Chase := preload("chase.gd")
const Roster := preload("roster.gd")
const Trace := preload("trace.gd")

## Nodes may join the group in play, which no signal tells.
const GROUP_POLL_TICKS := 30

var _path: String
var _roster: Roster
var _trace: Trace
## The events and shapes of this tick.
var _lists: Dictionary[String, Array] = {}


func _init(path: String, behaviour_source: String) -> void:
	_path = path
	_roster = Roster.new(behaviour_source)
	process_mode = PROCESS_MODE_ALWAYS
	# After every script that moves a body.
	process_physics_priority = 1 << 30


func _enter_tree() -> void:
	get_tree().node_added.connect(_on_node_added)
	for node in get_tree().root.find_children("*", "", true, false):
		_on_node_added(node)


func _exit_tree() -> void:
	get_tree().node_added.disconnect(_on_node_added)
	_end_trace()


func _physics_process(delta: float) -> void:
	if Engine.get_physics_frames() % GROUP_POLL_TICKS == 1:
		for node in get_tree().get_nodes_in_group(Roster.GROUP):
			_roster.consider(node)
	if _trace and _trace.is_over():
		_end_trace()
	if _trace == null and _roster.first():
		_trace = Trace.new(_path, get_tree(), _roster)
	if _trace:
		_trace.record(delta, _lists)
	_lists.clear()


func bot_of(node: Node) -> Bot:
	return _roster.bot_of(node)


## The id of the bot that a node is part of. Any other node, such as a player, goes by its name.
func id_of(node: Node) -> Variant:
	var bot := bot_of(node)
	if bot:
		return bot.id
	if node:
		return str(node.name)
	return null


func add(list: String, item: Dictionary) -> void:
	var items: Array = _lists.get_or_add(list, [])
	items.append(item)


func _on_node_added(node: Node) -> void:
	_roster.consider(node)
	Avoidance.consider(node)
	Chase.consider(node)
	if _trace:
		_trace.consider(node)


func _end_trace() -> void:
	if _trace:
		_trace.close()
	_trace = null
