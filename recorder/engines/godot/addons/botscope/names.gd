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
## A node with more children than this is a container.
const MOST_PARTS := 12


## Its name. Godot calls the second Zombie of a spawner @CharacterBody3D@7, and that is Zombie@7 here.
static func of(node: Node) -> String:
	if node.name.begins_with("@") and node.scene_file_path:
		var scene := node.scene_file_path.get_file().get_basename().to_pascal_case()
		return "%s@%s" % [scene, node.name.get_slice("@", 2)]
	return node.name


## A collider is often left as StaticBody3D, under the mesh or the door that has the name.
static func of_collider(node: Node) -> String:
	var parent := node.get_parent()
	var is_for_parent := _is_unnamed(node) and parent != null and _is_one_thing(parent, node)
	return of(parent if is_for_parent else node)


## By the last word of its name, so that Door2 and NorthDoor are doors and DoorFrame is none.
static func kind_of(node: Node) -> String:
	return KINDS.get(_words(of_collider(node))[-1], "")


## By the name or the group that most games give it.
static func is_player(node: Node) -> bool:
	return node.name == &"Player" or node.name == &"player" or node.is_in_group(&"player")


## A kind, if any word of its name gives one, and otherwise the name.
static func of_link(link: Node) -> String:
	for word in _words(link.name):
		if word in KINDS:
			return KINDS[word]
	return "link" if link.name.begins_with("@") else str(link.name)


static func _is_unnamed(node: Node) -> bool:
	if node.name.begins_with("@"):
		return node.scene_file_path.is_empty()
	return node.name.rstrip("0123456789") == node.get_class()


## Whether a node is one thing with a name, rather than a level or a container of such parts.
static func _is_one_thing(node: Node, part: Node) -> bool:
	if node is MeshInstance3D or node is Sprite2D:
		return true
	var is_level := node is Viewport or node.get_parent() is Viewport
	var is_region := node is NavigationRegion3D or node is NavigationRegion2D
	if is_level or is_region or _is_unnamed(node) or node.get_child_count() > MOST_PARTS:
		return false
	return node.find_children("*", part.get_class(), false, false).size() == 1


static func _words(name: String) -> PackedStringArray:
	return name.to_snake_case().rstrip("0123456789_@").split("_")
