extends "space.gd"
## A 2D game, in pixels.

const Names := preload("names.gd")
const Shapes := preload("shapes_2d.gd")

const USUAL_RADIUS := 10.0
## A trace's bots have a height even when its world is flat: this many radii, as a person has.
const HEIGHT_RADII := 4.5
## The camera is given as one that looks straight down with this field of view, in radians.
const FIELD_OF_VIEW := 0.5

var _box := RectangleShape2D.new()


func _init() -> void:
	is_flat = true


func vector(value: Variant) -> Vector3:
	var flat: Vector2 = value
	return Vector3(flat.x, flat.y, 0.0)


func vectors(values: Variant) -> PackedVector3Array:
	var points := PackedVector3Array()
	for flat: Vector2 in values:
		points.append(Vector3(flat.x, flat.y, 0.0))
	return points


func along_the_ground(offset: Vector3) -> Vector3:
	return offset


func pose_of(node: Node) -> Transform3D:
	var pose := (node as Node2D).global_transform
	return Transform3D(vector(pose.x), vector(pose.y), Vector3.BACK, vector(pose.origin))


func yaw_of(node: Node) -> float:
	return (node as Node2D).global_rotation


func turn_of(node: Node) -> Dictionary:
	return {"yaw": yaw_of(node)}


func camera(viewport: Viewport) -> Variant:
	var seen := viewport.canvas_transform.affine_inverse() * viewport.get_visible_rect()
	var middle := seen.get_center()
	var above := [middle.x, middle.y, seen.size.y / 2.0 / tan(FIELD_OF_VIEW / 2.0)]
	return {"pos": above, "target": middle, "fov": FIELD_OF_VIEW}


func size_of(body: Node, _origin: Vector3, agent: Node) -> Dictionary:
	var box := bounds_of(body)
	if not box.has_surface():
		return _size((agent as NavigationAgent2D).radius if agent is NavigationAgent2D else 0.0)
	return _size(maxf(box.size.x, box.size.y) / 2.0)


func can_fly(_body: Node) -> bool:
	return true


## A game that is seen from above has no floor to collide with, whatever its bodies' motion mode.
func surface_of(_collision: Object, _body: Node) -> String:
	return "wall"


func test_move(body: Node, motion: Vector3) -> Object:
	var collision := KinematicCollision2D.new()
	var moved := body as PhysicsBody2D
	var collides := moved.test_move(moved.global_transform, Vector2(motion.x, motion.y), collision)
	return collision if collides else null


func bodies_in(node: Node, pose: Transform3D, size: Vector3) -> Array[Node]:
	_box.size = Vector2(size.x, size.y)
	var turn := atan2(pose.basis.x.y, pose.basis.x.x)
	var query := PhysicsShapeQueryParameters2D.new()
	query.shape = _box
	query.transform = Transform2D(turn, Vector2(pose.origin.x, pose.origin.y))
	return _colliders_of((node as Node2D).get_world_2d().direct_space_state.intersect_shape(query))


func bounds_of(body: Node) -> AABB:
	var corners := vectors(_corners(body))
	var box := AABB(corners[0], Vector3.ZERO) if corners else AABB()
	for corner in corners:
		box = box.expand(corner)
	return box


func is_collider(node: Node) -> bool:
	return node is PhysicsBody2D or node is TileMapLayer


func layers_of(node: Node) -> int:
	if node is TileMapLayer:
		return Shapes.layers_of_tiles(node as TileMapLayer)
	return (node as PhysicsBody2D).collision_layer if _has_enabled_shape(node) else 0


## A prop is one polygon, which would make a layer of tiles a slab.
func shape_of(node: Node) -> Dictionary:
	var corners := PackedVector2Array() if node is TileMapLayer else _corners(node)
	var hull := Geometry2D.convex_hull(corners).slice(0, -1) if corners else corners
	return {"polygon": hull} if hull.size() >= 3 else {}


func level_of(solids: Array[Node]) -> Dictionary:
	var walls := []
	for solid in solids:
		for outline in Shapes.outlines(solid):
			var points := (solid as Node2D).global_transform * outline
			walls.append({"name": Names.of_collider(solid), "points": points})
	return {"walls": walls} if walls else {}


func navmesh_of(node: Node) -> Array:
	return Shapes.navmesh(node)


func map_version(map: RID) -> int:
	return NavigationServer2D.map_get_iteration_id(map)


func nearest_on_map(map: RID, point: Vector3) -> Vector3:
	return vector(NavigationServer2D.map_get_closest_point(map, Vector2(point.x, point.y)))


static func _size(radius: float) -> Dictionary:
	radius = radius if radius > 0.0 else USUAL_RADIUS
	return {"radius": radius, "height": HEIGHT_RADII * radius, "to_feet": Vector3.ZERO}


## The corners of all of its shapes, about its origin, scaled as it is but not turned.
static func _corners(node: Node) -> PackedVector2Array:
	var scale := Transform2D.IDENTITY.scaled((node as Node2D).global_scale)
	var corners := PackedVector2Array()
	for outline in Shapes.outlines(node):
		corners.append_array(scale * outline)
	return corners
