extends Node2D

const Walker = preload("walker.gd")
const TILE = 32

@onready var region = NavigationRegion2D.new()


func _ready():
	add_child(region)


func wait(seconds):
	await get_tree().create_timer(seconds, true, true).timeout


func bake(agent_radius):
	var mesh = NavigationPolygon.new()
	mesh.add_outline([Vector2(0, 0), Vector2(800, 0), Vector2(800, 600), Vector2(0, 600)])
	mesh.agent_radius = agent_radius
	region.navigation_polygon = mesh
	region.bake_navigation_polygon(false)
	await wait(0.1)


func with_box(body, title, at, size):
	var collider = CollisionShape2D.new()
	collider.shape = RectangleShape2D.new()
	collider.shape.size = size
	body.add_child(collider)
	body.name = title
	body.position = at
	return body


func bot(at, stops):
	var body = with_box(CharacterBody2D.new(), "Rat", at, Vector2(24, 24))
	body.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	var agent = NavigationAgent2D.new()
	agent.name = "Agent"
	agent.path_desired_distance = 4
	body.add_child(agent)
	var walker = Walker.new()
	walker.speed = 120.0
	walker.stops = stops
	body.add_child(walker)
	add_child(body)
	return walker


func corner_snag():
	region.add_child(with_box(StaticBody2D.new(), "Bookcase", Vector2(400, 200), Vector2(60, 400)))
	await bake(2)
	bot(Vector2(100, 100), [Vector2(700, 100)])
	await wait(15)


func overshoot():
	region.add_child(with_box(StaticBody2D.new(), "Wall", Vector2(400, 200), Vector2(60, 400)))
	await bake(40)
	var rat = bot(Vector2(100, 100), [Vector2(700, 100)])
	rat.speed = 700.0
	rat.agent.path_desired_distance = 0.5
	await wait(12)


func spawned_in_a_rock():
	var rock = StaticBody2D.new()
	rock.name = "Boulder"
	var outline = CollisionPolygon2D.new()
	outline.build_mode = CollisionPolygon2D.BUILD_SEGMENTS
	outline.polygon = [Vector2(300, 200), Vector2(500, 200), Vector2(500, 400), Vector2(300, 400)]
	rock.add_child(outline)
	region.add_child(rock)
	var hole = NavigationObstacle2D.new()
	hole.vertices = outline.polygon
	hole.affect_navigation_mesh = true
	region.add_child(hole)
	await bake(16)
	bot(Vector2(400, 300), [Vector2(700, 300)])
	await wait(12)


## Every tile can be navigated, though those of one column are solid.
func solid_tiles():
	var tile_set = TileSet.new()
	tile_set.tile_size = Vector2i(TILE, TILE)
	tile_set.add_physics_layer()
	tile_set.add_navigation_layer()
	var atlas = TileSetAtlasSource.new()
	atlas.texture = PlaceholderTexture2D.new()
	atlas.texture.size = Vector2(2 * TILE, TILE)
	atlas.texture_region_size = tile_set.tile_size
	tile_set.add_source(atlas, 0)
	var square = PackedVector2Array([Vector2(-16, -16), Vector2(16, -16), Vector2(16, 16), Vector2(-16, 16)])
	for kind in 2:
		atlas.create_tile(Vector2i(kind, 0))
		var mesh = NavigationPolygon.new()
		mesh.vertices = square
		mesh.add_polygon([0, 1, 2, 3])
		atlas.get_tile_data(Vector2i(kind, 0), 0).set_navigation_polygon(0, mesh)
	atlas.get_tile_data(Vector2i(1, 0), 0).add_collision_polygon(0)
	atlas.get_tile_data(Vector2i(1, 0), 0).set_collision_polygon_points(0, 0, square)
	var tiles = TileMapLayer.new()
	tiles.name = "Dungeon"
	tiles.tile_set = tile_set
	for cell in 20 * 9:
		tiles.set_cell(Vector2i(cell % 20, cell / 20), 0, Vector2i(int(cell % 20 == 10), 0))
	add_child(tiles)
	await wait(0.1)
	bot(Vector2(48, 144), [Vector2(590, 144)])
	await wait(12)
