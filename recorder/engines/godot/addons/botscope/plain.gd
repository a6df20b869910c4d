## Turns the game's values into those that another thread may write as JSON.

## Deeper than this, a value is cut short. It may contain itself.
const DEEPEST := 6


## A copy that shares nothing with the game.
static func of(value: Variant, depth := 0) -> Variant:
	match typeof(value):
		TYPE_NIL, TYPE_BOOL, TYPE_INT, TYPE_FLOAT, TYPE_STRING, TYPE_VECTOR2, TYPE_VECTOR3:
			return value
		TYPE_OBJECT:
			return _name_of(value)
		TYPE_ARRAY, TYPE_PACKED_VECTOR2_ARRAY, TYPE_PACKED_VECTOR3_ARRAY:
			var items := []
			for item: Variant in value if depth < DEEPEST else []:
				items.append(of(item, depth + 1))
			return items
		TYPE_DICTIONARY:
			var fields := {}
			for key: Variant in value if depth < DEEPEST else {}:
				fields[str(key)] = of(value[key], depth + 1)
			return fields
	return str(value)


static func text_or_null(text: String) -> Variant:
	if text.is_empty():
		return null
	return text


static func _name_of(object: Variant) -> Variant:
	if not is_instance_valid(object):
		return null
	if object is Node:
		var node: Node = object
		return str(node.name)
	return str(object)
