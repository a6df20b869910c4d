extends "space.gd"
## A 3D game.

const Names := preload("names.gd")
const Shapes := preload("shapes_3d.gd")

const USUAL_RADIUS := 0.4
const USUAL_HEIGHT := 1.8
## A surface that leans less than this from upright is a wall: the sine of 15 degrees.
const WALL_SINE := 0.26
## A step is at least this deep.
const TREAD_METRES := 0.05

## A camera that looks straight down is tilted by this many radians, which tells which way is up.
const LEAST_TILT := 0.003
## An orthogonal camera is given as a distant one with this field of view, in radians.
const NARROWEST_VIEW := 0.01

var _box := BoxShape3D.new()


func vector(value: Variant) -> Vector3:
	return value


func vectors(values: Variant) -> PackedVector3Array:
	return values


func along_the_ground(offset: Vector3) -> Vector3:
	return Vector3(offset.x, 0.0, offset.z)


func pose_of(node: Node) -> Transform3D:
	return (node as Node3D).global_transform


func yaw_of(node: Node) -> float:
	var back := (node as Node3D).global_basis.z
	return atan2(back.x, back.z)


func turn_of(node: Node) -> Dictionary:
	var turn := Shapes.unscaled(pose_of(node)).basis.get_rotation_quaternion()
	return {"rotation": [turn.x, turn.y, turn.z, turn.w]}


func camera(viewport: Viewport) -> Variant:
	var eye := viewport.get_camera_3d()
	if eye == null:
		return null
	var pose := eye.get_camera_transform()
	var ahead := -pose.basis.z
	if Vector2(ahead.x, ahead.z).length() < LEAST_TILT:
		ahead += pose.basis.y * LEAST_TILT
	var half_height := 1.0 / eye.get_camera_projection().y.y
	if eye.projection == Camera3D.PROJECTION_ORTHOGONAL:
		var far_back := pose.origin - ahead * half_height / tan(NARROWEST_VIEW / 2.0)
		return {"pos": far_back, "target": pose.origin, "fov": NARROWEST_VIEW}
	return {"pos": pose.origin, "target": pose.origin + ahead * 10.0, "fov": 2.0 * atan(half_height)}


func size_of(body: Node, origin: Vector3, agent: Node) -> Dictionary:
	var box := Shapes.bounds(body as CollisionObject3D) if body is CollisionObject3D else AABB()
	if not box.has_volume():
		return _usual_size(agent)
	var to_feet := Vector3.UP * (pose_of(body).origin.y + box.position.y - origin.y)
	return {"radius": maxf(box.size.x, box.size.z) / 2.0, "height": box.size.y, "to_feet": to_feet}


func can_fly(body: Node) -> bool:
	return (body as CharacterBody3D).motion_mode == CharacterBody3D.MOTION_MODE_FLOATING


func surface_of(collision: Object, body: Node) -> String:
	var touch := collision as KinematicCollision3D
	var normal := touch.get_normal()
	if _is_floor(normal, body):
		return "floor"
	if absf(normal.y) < WALL_SINE:
		return "wall"
	if normal.y < 0.0:
		return "ceiling"
	return "step" if _is_step(touch, body as PhysicsBody3D) else "slope"


func test_move(body: Node, motion: Vector3) -> Object:
	var collision := KinematicCollision3D.new()
	return collision if (body as PhysicsBody3D).test_move(pose_of(body), motion, collision) else null


func bodies_in(node: Node, pose: Transform3D, size: Vector3) -> Array[Node]:
	_box.size = size
	var query := PhysicsShapeQueryParameters3D.new()
	query.shape = _box
	query.transform = pose
	return _colliders_of((node as Node3D).get_world_3d().direct_space_state.intersect_shape(query))


func bounds_of(body: Node) -> AABB:
	return Shapes.bounds(body as CollisionObject3D)


func is_collider(node: Node) -> bool:
	return node is PhysicsBody3D or node is CSGShape3D or node is GridMap


func layers_of(node: Node) -> int:
	if node is CSGShape3D:
		var shape := node as CSGShape3D
		return shape.collision_layer if shape.use_collision and shape.is_root_shape() else 0
	return node.get(&"collision_layer") if node is GridMap or _has_enabled_shape(node) else 0


func shape_of(node: Node) -> Dictionary:
	var pose := pose_of(node)
	var faces := Shapes.unscaled(pose).affine_inverse() * pose * Shapes.faces(node)
	return {} if faces.is_empty() else {"mesh": _mesh(faces)}


func level_of(solids: Array[Node]) -> Dictionary:
	var faces := PackedVector3Array()
	var parts := []
	for solid in solids:
		var own := pose_of(solid) * Shapes.faces(solid)
		if own:
			@warning_ignore("integer_division")
			var part := {"first": faces.size() / 3, "count": own.size() / 3}
			part["name"] = Names.of_collider(solid)
			parts.append(part)
			faces.append_array(own)
	return {"geometry": _mesh(faces).merged({"parts": parts})} if faces else {}


func navmesh_of(node: Node) -> Array:
	return Shapes.navmesh(node)


func map_version(map: RID) -> int:
	return NavigationServer3D.map_get_iteration_id(map)


func nearest_on_map(map: RID, point: Vector3) -> Vector3:
	return NavigationServer3D.map_get_closest_point(map, point)


## To a round foot, the edge of a step leans as a slope does. But it is level just behind that edge.
func _is_step(touch: KinematicCollision3D, body: PhysicsBody3D) -> bool:
	var behind := touch.get_position() - along_the_ground(touch.get_normal()).normalized() * TREAD_METRES
	var rise := Vector3.UP * TREAD_METRES
	var ray := PhysicsRayQueryParameters3D.create(behind + rise, behind - rise, body.collision_mask)
	var hit := body.get_world_3d().direct_space_state.intersect_ray(ray)
	return not hit.is_empty() and _is_floor(hit["normal"] as Vector3, body)


static func _is_floor(normal: Vector3, body: Node) -> bool:
	var steepest := (body as CharacterBody3D).floor_max_angle if body is CharacterBody3D else PI / 4
	return normal.y >= cos(steepest) - 0.01


static func _usual_size(agent: Node) -> Dictionary:
	var radius := (agent as NavigationAgent3D).radius if agent is NavigationAgent3D else 0.0
	radius = radius if radius > 0.0 else USUAL_RADIUS
	return {"radius": radius, "height": USUAL_HEIGHT, "to_feet": Vector3.ZERO}


## Godot's faces turn clockwise, and Botscope's the other way.
static func _mesh(faces: PackedVector3Array) -> Dictionary:
	var triangles := []
	for first in range(0, faces.size(), 3):
		triangles.append([first, first + 2, first + 1])
	return {"vertices": faces, "triangles": triangles}
