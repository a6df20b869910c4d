## The scene that a trace is of: what its header says of it, and when it is gone.

const Clutter := preload("clutter.gd")
const Props := preload("props.gd")
const Roster := preload("roster.gd")
const Space := preload("space.gd")

var name: String
## The navigation map is no longer the one in the header.
var is_rebaked := false
## Some of the navmesh is a TileMapLayer's own.
var is_tiled := false
## The colliders that stopped no bot when the level was read. A script may yet switch them on.
var dormant: Array[Node] = []

var _tree: SceneTree
var _space: Space
var _scene_id: int
## The instance ids of the nodes that the navmesh came from.
var _regions: Array[int] = []
## Where each collider of the header stood, by its instance id.
var _poses: Dictionary[int, Transform3D] = {}
var _map: RID
var _map_version: int
var _clutter: Clutter


func _init(tree: SceneTree, space: Space) -> void:
	_tree = tree
	_space = space
	var scene: Node = tree.current_scene if tree.current_scene else tree.root
	_scene_id = scene.get_instance_id()
	name = scene.scene_file_path.get_file().get_basename() if scene.scene_file_path else str(scene.name)


func nodes() -> Array[Node]:
	return _tree.root.find_children("*", "", true, false)


## The header's fields for all that stays put and can stop a bot, and for the navmesh.
func read(roster: Roster, bot_radius: float) -> Dictionary:
	var mask := roster.collision_mask()
	var solids: Array[Node] = []
	var polygons := []
	for node in nodes():
		if _space.is_collider(node) and not Props.can_move(node):
			(solids if _space.layers_of(node) & mask else dormant).append(node)
		var own := _space.navmesh_of(node)
		if own:
			polygons.append_array(own)
			_regions.append(node.get_instance_id())
			is_tiled = is_tiled or node is TileMapLayer
	for bot in roster.all():
		if bot.is_in_play() and bot.has_path():
			_map = bot.navigation_map()
	_map_version = _space.map_version(_map) if _map.is_valid() else 0
	_clutter = Clutter.new(_space, _map, bot_radius, solids) if _map.is_valid() else null
	for solid in solids:
		_poses[solid.get_instance_id()] = _space.pose_of(solid)
	var fields := _space.level_of(solids)
	if polygons:
		fields["navmesh"] = {"polygons": polygons}
	return fields


## Whether a collider of the header proves to be a prop: it has moved, or it is a crate or the like.
func is_prop(node: Node) -> bool:
	var key := node.get_instance_id()
	if key not in _poses:
		return false
	var has_moved := not _poses[key].is_equal_approx(_space.pose_of(node))
	return has_moved or (_clutter != null and _clutter.includes(node))


## Whether the map has changed since this was last asked.
func has_new_navmesh() -> bool:
	if not _map.is_valid() or _space.map_version(_map) == _map_version:
		return false
	_map_version = _space.map_version(_map)
	is_rebaked = true
	return true


## Some games change the scene, and others swap one level for another under a scene that stays.
func has_gone() -> bool:
	return not _is_in_tree(_scene_id) or (not _regions.is_empty() and not _regions.any(_is_in_tree))


static func _is_in_tree(id: int) -> bool:
	var node := instance_from_id(id) as Node
	return node != null and node.is_inside_tree()
