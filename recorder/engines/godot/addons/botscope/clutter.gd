## Tells a crate that the navmesh does not know from a wall, beam or step, which are static bodies too.

const Space := preload("space.gd")

## Anything longer than this many bot radii may be a wall.
const LONGEST_RADII := 8.0
## Things that are less than this many radii apart touch.
const GAP_RADII := 0.1

var _space: Space
var _map: RID
var _radius: float
## The instance ids of the level's colliders.
var _level: Dictionary[int, bool] = {}
## By the instance id of each collider that has been asked about.
var _verdicts: Dictionary[int, bool] = {}


func _init(space: Space, map: RID, bot_radius: float, level: Array[Node]) -> void:
	_space = space
	_map = map
	_radius = bot_radius
	for solid in level:
		_level[solid.get_instance_id()] = true


## It takes several queries, so each collider is judged once, when a bot first meets it.
func includes(node: Node) -> bool:
	var key := node.get_instance_id()
	if key not in _verdicts:
		_verdicts[key] = (node is StaticBody3D or node is StaticBody2D) and _judge(node)
	return _verdicts[key]


func _judge(body: Node) -> bool:
	var box := _space.bounds_of(body)
	var pose := _space.pose_of(body).orthonormalized().translated_local(box.get_center())
	var is_small := box.get_longest_axis_size() <= LONGEST_RADII * _radius
	return is_small and _stands_free(body, pose, box.size) and _stands_on_navmesh(body, pose, box.size)


## Only the middle of its height is tested, which leaves out the floor.
func _stands_free(body: Node, pose: Transform3D, size: Vector3) -> bool:
	var footprint := _space.along_the_ground(size + Vector3.ONE * 2.0 * GAP_RADII * _radius)
	var height := size - _space.along_the_ground(size)
	for other in _space.bodies_in(body, pose, footprint + height / 2.0):
		if other != body and other.get_instance_id() in _level:
			return false
	return true


## The navmesh passes under a beam and over a step, but through a crate that was not baked. Baking may
## leave an island inside a solid, so the navmesh must also reach one of its sides.
func _stands_on_navmesh(body: Node, pose: Transform3D, size: Vector3) -> bool:
	var gap := GAP_RADII * _radius
	var on_navmesh := Transform3D(Basis.IDENTITY, _space.nearest_on_map(_map, pose.origin))
	if body not in _space.bodies_in(body, on_navmesh, Vector3.ONE * gap):
		return false
	for axis: Vector3 in [Vector3.RIGHT, Vector3.UP, Vector3.BACK]:
		var to_side := _space.along_the_ground(pose.basis * (axis * size / 2.0))
		if to_side.length() > gap and [pose.origin + to_side, pose.origin - to_side].any(_has_navmesh_at):
			return true
	return false


func _has_navmesh_at(point: Vector3) -> bool:
	var away := _space.nearest_on_map(_map, point) - point
	return _space.along_the_ground(away).length() <= GAP_RADII * _radius
