## What nodes are called in a trace, and what their names say that they are.

## A link and the prop that serves it must have the same kind.
const KINDS: Dictionary[String, String] = {
	"door": "door",
	"gate": "door",
	"lift": "lift",
	"elevator": "lift",
	"ladder": "ladder",
	"jump": "jump",
}


## Godot calls a collider that it adds to a mesh StaticBody3D, and it is the mesh that has the name.
static func of_collider(node: Node) -> String:
	var is_unnamed := node.name.begins_with("@") or node.name == node.get_class()
	var is_on_a_mesh := node.get_parent() is MeshInstance3D or node.get_parent() is Sprite2D
	return node.get_parent().name if is_unnamed and is_on_a_mesh else node.name


## By the last word of its name, so that Door2 and NorthDoor are doors and DoorFrame is none.
static func kind_of(node: Node) -> String:
	return KINDS.get(_words(of_collider(node))[-1], "")


## A kind, if any word of its name gives one, and otherwise the name.
static func of_link(link: Node) -> String:
	for word in _words(link.name):
		if word in KINDS:
			return KINDS[word]
	return "link" if link.name.begins_with("@") else str(link.name)


static func _words(name: String) -> PackedStringArray:
	return name.to_snake_case().rstrip("0123456789_").split("_")
