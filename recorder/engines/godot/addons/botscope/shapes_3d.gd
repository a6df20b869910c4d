## The collision faces and navigation polygons of 3D nodes.

## Round shapes get this many sides. Godot's own meshes of them have thousands of faces.
const SIDES := 12
## How wide an endless plane is drawn, in metres.
const PLANE_SIZE := 400.0


## Three corners for each triangle, in the node's own space.
static func faces(node: Node) -> PackedVector3Array:
	if node is CSGShape3D:
		var meshes := (node as CSGShape3D).get_meshes()
		var mesh: Mesh = meshes[1] if meshes else null
		return mesh.get_faces() if mesh else PackedVector3Array()
	var all := PackedVector3Array()
	var known: Dictionary[Shape3D, PackedVector3Array] = {}
	for placed in _placed_shapes(node):
		var shape: Shape3D = placed[0]
		var place: Transform3D = placed[1]
		if shape not in known:
			known[shape] = _faces_of(shape)
		all.append_array(place * known[shape])
	return all


## The box round a body's shapes, about its origin, scaled as it is but not turned.
static func bounds(body: CollisionObject3D) -> AABB:
	var scale := Transform3D(Basis.from_scale(body.global_basis.get_scale()))
	var box := AABB()
	for placed in _placed_shapes(body):
		var shape: Shape3D = placed[0]
		var place: Transform3D = placed[1]
		var own := scale * place * _bounds_of(shape)
		box = box.merge(own) if box.has_surface() else own
	return box


static func unscaled(pose: Transform3D) -> Transform3D:
	if not pose.is_finite() or is_zero_approx(pose.basis.determinant()):
		return Transform3D(Basis.IDENTITY, pose.origin)
	return Transform3D(Basis(pose.basis.get_rotation_quaternion()), pose.origin)


## Each polygon is its corners, in global space.
static func navmesh(node: Node) -> Array:
	var polygons := []
	if node is NavigationRegion3D and (node as NavigationRegion3D).enabled:
		var region := node as NavigationRegion3D
		polygons = _polygons(region.navigation_mesh, region.global_transform)
	elif node is GridMap and (node as GridMap).bake_navigation and (node as GridMap).mesh_library:
		var grid := node as GridMap
		for cell in grid.get_used_cells():
			var item := grid.get_cell_item(cell)
			var place := grid.mesh_library.get_item_navigation_mesh_transform(item)
			place = grid.global_transform * _place_of(grid, cell) * place
			polygons.append_array(_polygons(grid.mesh_library.get_item_navigation_mesh(item), place))
	return polygons


static func _polygons(mesh: NavigationMesh, place: Transform3D) -> Array:
	var polygons := []
	var corners := place * mesh.get_vertices() if mesh else PackedVector3Array()
	for index in mesh.get_polygon_count() if mesh else 0:
		var polygon := PackedVector3Array()
		for corner in mesh.get_polygon(index):
			polygon.append(corners[corner])
		polygons.append(polygon)
	return polygons


## Each enabled shape, with its transform in the node's own space.
static func _placed_shapes(node: Node) -> Array[Array]:
	var placed: Array[Array] = []
	if node is CollisionObject3D:
		var body := node as CollisionObject3D
		for owner in body.get_shape_owners():
			var count := body.shape_owner_get_shape_count(owner)
			for index in 0 if body.is_shape_owner_disabled(owner) else count:
				var shape := body.shape_owner_get_shape(owner, index)
				placed.append([shape, body.shape_owner_get_transform(owner)])
	elif node is GridMap and (node as GridMap).mesh_library:
		var grid := node as GridMap
		for cell in grid.get_used_cells():
			var shapes := grid.mesh_library.get_item_shapes(grid.get_cell_item(cell))
			for index in range(0, shapes.size(), 2):
				placed.append([shapes[index], _place_of(grid, cell) * shapes[index + 1]])
	return placed


static func _place_of(grid: GridMap, cell: Vector3i) -> Transform3D:
	var turn := grid.get_cell_item_basis(cell).scaled(Vector3.ONE * grid.cell_scale)
	return Transform3D(turn, grid.map_to_local(cell))


static func _faces_of(shape: Shape3D) -> PackedVector3Array:
	if shape is ConcavePolygonShape3D:
		return (shape as ConcavePolygonShape3D).get_faces()
	if shape is WorldBoundaryShape3D:
		var plane := (shape as WorldBoundaryShape3D).plane
		var sheet := PlaneMesh.new()
		sheet.size = Vector2.ONE * PLANE_SIZE
		var turn := Basis(Quaternion(Vector3.UP, plane.normal))
		return Transform3D(turn, plane.get_center()) * sheet.get_faces()
	var mesh := _round_mesh(shape)
	return (mesh if mesh else shape.get_debug_mesh()).get_faces()


static func _round_mesh(shape: Shape3D) -> Mesh:
	var mesh: PrimitiveMesh
	var size := _round_size(shape)
	if shape is CylinderShape3D:
		var cylinder := CylinderMesh.new()
		cylinder.top_radius = size.x / 2.0
		cylinder.bottom_radius = size.x / 2.0
		cylinder.height = size.y
		cylinder.rings = 0
		mesh = cylinder
	elif shape is CapsuleShape3D or shape is SphereShape3D:
		var capsule := CapsuleMesh.new()
		capsule.radius = size.x / 2.0
		capsule.height = size.y
		capsule.rings = 2
		mesh = capsule
	if mesh:
		mesh.set(&"radial_segments", SIDES)
	return mesh


## Zero for a shape that is not round.
static func _round_size(shape: Shape3D) -> Vector3:
	if not (shape is CapsuleShape3D or shape is CylinderShape3D or shape is SphereShape3D):
		return Vector3.ZERO
	var width: float = 2.0 * shape.get(&"radius")
	var height: float = width if shape is SphereShape3D else shape.get(&"height")
	return Vector3(width, height, width)


static func _bounds_of(shape: Shape3D) -> AABB:
	var size := (shape as BoxShape3D).size if shape is BoxShape3D else _round_size(shape)
	return AABB(-size / 2.0, size) if size else shape.get_debug_mesh().get_aabb()
