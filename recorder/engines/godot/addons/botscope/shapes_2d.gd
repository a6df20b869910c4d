## The collision outlines and navigation polygons of 2D nodes.

## Round shapes get this many sides.
const SIDES := 16


## In the node's own space. Two points are a segment, and more are a solid polygon.
static func outlines(node: Node) -> Array[PackedVector2Array]:
	if node is TileMapLayer:
		return _tile_outlines(node as TileMapLayer)
	var all: Array[PackedVector2Array] = []
	var body := node as CollisionObject2D
	for owner in body.get_shape_owners() if body else PackedInt32Array():
		var count := body.shape_owner_get_shape_count(owner)
		for index in 0 if body.is_shape_owner_disabled(owner) else count:
			for outline in _outlines_of(body.shape_owner_get_shape(owner, index)):
				all.append(body.shape_owner_get_transform(owner) * outline)
	return all


static func layers_of_tiles(tiles: TileMapLayer) -> int:
	var layers := 0
	if tiles.tile_set and tiles.enabled and tiles.collision_enabled:
		for layer in tiles.tile_set.get_physics_layers_count():
			layers |= tiles.tile_set.get_physics_layer_collision_layer(layer)
	return layers


## Each polygon is its corners, in global space.
static func navmesh(node: Node) -> Array:
	if node is NavigationRegion2D and (node as NavigationRegion2D).enabled:
		var region := node as NavigationRegion2D
		return _polygons(region.navigation_polygon, region.global_transform)
	var polygons := []
	var tiles := node as TileMapLayer
	if tiles and tiles.tile_set and tiles.enabled and tiles.navigation_enabled:
		for cell in tiles.get_used_cells():
			var tile := tiles.get_cell_tile_data(cell)
			var place := tiles.global_transform * _place_of(tiles, cell)
			for layer in tiles.tile_set.get_navigation_layers_count() if tile else 0:
				polygons.append_array(_polygons(tile.get_navigation_polygon(layer), place))
	return polygons


static func _polygons(mesh: NavigationPolygon, place: Transform2D) -> Array:
	var polygons := []
	var corners := place * mesh.get_vertices() if mesh else PackedVector2Array()
	for index in mesh.get_polygon_count() if mesh else 0:
		var polygon := PackedVector2Array()
		for corner in mesh.get_polygon(index):
			polygon.append(corners[corner])
		polygons.append(polygon)
	return polygons


static func _tile_outlines(tiles: TileMapLayer) -> Array[PackedVector2Array]:
	var all: Array[PackedVector2Array] = []
	for cell in tiles.get_used_cells():
		var tile := tiles.get_cell_tile_data(cell)
		for layer in tiles.tile_set.get_physics_layers_count() if tile else 0:
			for index in tile.get_collision_polygons_count(layer):
				var outline := tile.get_collision_polygon_points(layer, index)
				if outline.size() >= 3:
					all.append(_place_of(tiles, cell) * outline)
	return all


static func _place_of(tiles: TileMapLayer, cell: Vector2i) -> Transform2D:
	var place := Transform2D.IDENTITY
	if tiles.is_cell_transposed(cell):
		place = Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO)
	var flip_x := -1.0 if tiles.is_cell_flipped_h(cell) else 1.0
	var flip_y := -1.0 if tiles.is_cell_flipped_v(cell) else 1.0
	return place.scaled(Vector2(flip_x, flip_y)).translated(tiles.map_to_local(cell))


static func _outlines_of(shape: Shape2D) -> Array[PackedVector2Array]:
	var all: Array[PackedVector2Array] = []
	if shape is ConvexPolygonShape2D and (shape as ConvexPolygonShape2D).points.size() >= 3:
		all.append((shape as ConvexPolygonShape2D).points)
	elif shape is ConcavePolygonShape2D:
		var ends := (shape as ConcavePolygonShape2D).segments
		for first in range(0, ends.size() - 1, 2):
			all.append(ends.slice(first, first + 2))
	elif shape is SegmentShape2D:
		all.append(PackedVector2Array([(shape as SegmentShape2D).a, (shape as SegmentShape2D).b]))
	elif shape is RectangleShape2D:
		var half := shape.get_rect().end
		all.append(PackedVector2Array([-half, Vector2(half.x, -half.y), half, Vector2(-half.x, half.y)]))
	elif shape is CircleShape2D or shape is CapsuleShape2D:
		all.append(_rounded(shape.get_rect().end))
	return all


## A capsule that stands upright, which is a circle if it is as wide as it is high.
static func _rounded(half: Vector2) -> PackedVector2Array:
	var outline := PackedVector2Array()
	for side in SIDES:
		var outward := Vector2.from_angle(TAU * side / SIDES)
		outline.append(outward * half.x + Vector2.DOWN * signf(outward.y) * (half.y - half.x))
	return outline
