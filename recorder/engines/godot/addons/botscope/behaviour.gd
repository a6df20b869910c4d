## Reads a bot's behaviour from where the project setting `botscope/behaviour` says that it is.
##
## That is the path from the bot to an AnimationTree, or to a property: "state", "Brain:current".

var _node_path := NodePath(".")
var _property := NodePath()
## The names of an enum's values, if the property is one.
var _enum: Variant


func _init(source: String) -> void:
	if ":" in source:
		_node_path = NodePath(source.get_slice(":", 0) if source[0] != ":" else ".")
		_property = NodePath(source.substr(source.find(":")))
	else:
		_node_path = NodePath(source)


## Empty if this bot has no such thing.
func read(bot: Node) -> String:
	var node := bot.get_node_or_null(_node_path)
	if node is AnimationTree and _property.is_empty():
		var playback: AnimationNodeStateMachinePlayback = node.get(&"parameters/playback")
		return str(playback.get_current_node()) if playback else ""
	if node and not _property.is_empty():
		return _name_of(node, _property)
	return _name_of(bot, _node_path.get_as_property_path())


func _name_of(owner: Node, property: NodePath) -> String:
	var value: Variant = owner.get_indexed(property)
	if value is int:
		if _enum == null:
			_enum = _enum_of(owner, property.get_subname(0))
		var values: Dictionary = _enum
		return str(values.find_key(value)) if value in values.values() else str(value)
	if typeof(value) == TYPE_OBJECT:
		var state: Node = value if is_instance_valid(value) and value is Node else null
		return str(state.name) if state else ""
	return "" if value == null else str(value)


static func _enum_of(owner: Node, property: String) -> Dictionary:
	var script: Script = owner.get_script()
	for entry in owner.get_property_list():
		if entry["name"] != property:
			continue
		# As "res://enemy.gd.State". The enum may be declared in a script that this one extends.
		var type := str(entry["class_name"]).get_extension()
		while script:
			var values: Variant = script.get_script_constant_map().get(type)
			if values is Dictionary:
				return values
			script = script.get_base_script()
	return {}
