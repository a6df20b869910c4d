## The bots in the tree, and whose turn it is to be sampled.

const Bot := preload("bot.gd")

## A node in this group is recorded even with no agent.
const GROUP := &"botscope"
## With more bots than this they take turns, which keeps the cost of a tick flat.
const SAMPLES_PER_TICK := 16

var _behaviour_source: String
var _bots: Array[Bot] = []
## By the instance id of its node, and of its body.
var _by_node: Dictionary[int, Bot] = {}
## Those with a decision, which must be stamped with this frame.
var _urgent: Array[Bot] = []
## Those that have just turned round. Only a look on every tick shows how fast one jitters.
var _jittering: Array[Bot] = []
var _last_id := 0


func _init(behaviour_source: String) -> void:
	_behaviour_source = behaviour_source


func consider(node: Node) -> void:
	if node is NavigationAgent3D or node is NavigationAgent2D:
		var bot := _enrol(node.get_parent())
		if bot:
			bot.follow(node)
	elif node.is_in_group(GROUP):
		_enrol(node)


func all() -> Array[Bot]:
	return _bots


## The first bot that is in play.
func first() -> Bot:
	for bot in _bots.duplicate() as Array[Bot]:
		if bot.is_in_play():
			return bot
		drop_if_freed(bot)
	return null


## The layers that any bot collides with, or all of them if no bot collides.
func collision_mask() -> int:
	var mask := 0
	for bot in _bots:
		mask |= bot.collision_mask()
	return mask if mask else -1


## The bot that a node is, or is part of.
func bot_of(node: Node) -> Bot:
	while node:
		if _by_node.has(node.get_instance_id()):
			return _by_node[node.get_instance_id()]
		node = node.get_parent()
	return null


## The bots to sample in a frame. The stride is odd, or one that hops to and fro would seem to stand.
func due(frame: int) -> Array[Bot]:
	var stride := ceili(_bots.size() / float(SAMPLES_PER_TICK)) | 1
	var bots := _urgent
	_urgent = []
	for bot in _bots:
		if (bot.id + frame) % stride == 0 and bot not in bots:
			bots.append(bot)
	for bot in _jittering:
		if bots.size() < SAMPLES_PER_TICK and bot not in bots:
			bots.append(bot)
	_jittering.clear()
	return bots


func drop_if_freed(bot: Bot) -> void:
	if not is_instance_valid(bot.node):
		_bots.erase(bot)
		for key in bot.keys:
			_by_node.erase(key)


func _enrol(node: Node) -> Bot:
	if not (node is Node3D or node is Node2D):
		return null
	if not _by_node.has(node.get_instance_id()):
		_last_id += 1
		var bot := Bot.new(_last_id, node, _behaviour_source)
		bot.has_news.connect(_on_news)
		bot.turned_round.connect(_on_turned_round)
		_bots.append(bot)
		for key in bot.keys:
			_by_node[key] = bot
	return _by_node[node.get_instance_id()]


func _on_news(bot: Bot) -> void:
	if bot not in _urgent:
		_urgent.append(bot)


func _on_turned_round(bot: Bot) -> void:
	_jittering.append(bot)
