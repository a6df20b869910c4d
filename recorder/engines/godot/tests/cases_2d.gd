extends Node2D

enum Tile { FLOOR, SOLID_FLOOR, WALL }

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


func bot(at, stops, title = "Rat"):
	var body = with_box(CharacterBody2D.new(), title, at, Vector2(24, 24))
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


## There are so many bots that they take turns to be sampled.
func overshoot_in_a_crowd():
	for index in 20:
		bot(Vector2(30 + 35 * index, 570), [], "Idler%d" % index)
	await overshoot()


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


## Its tiles are those of Tile.
func tile_layer(title):
	var tile_set = TileSet.new()
	tile_set.tile_size = Vector2i(TILE, TILE)
	tile_set.add_physics_layer()
	tile_set.add_navigation_layer()
	var atlas = TileSetAtlasSource.new()
	atlas.texture = PlaceholderTexture2D.new()
	atlas.texture.size = Vector2(Tile.size() * TILE, TILE)
	atlas.texture_region_size = tile_set.tile_size
	tile_set.add_source(atlas, 0)
	var square = PackedVector2Array([Vector2(-16, -16), Vector2(16, -16), Vector2(16, 16), Vector2(-16, 16)])
	for kind in Tile.values():
		atlas.create_tile(Vector2i(kind, 0))
		var tile = atlas.get_tile_data(Vector2i(kind, 0), 0)
		if kind != Tile.WALL:
			var mesh = NavigationPolygon.new()
			mesh.vertices = square
			mesh.add_polygon([0, 1, 2, 3])
			tile.set_navigation_polygon(0, mesh)
		if kind != Tile.FLOOR:
			tile.add_collision_polygon(0)
			tile.set_collision_polygon_points(0, 0, square)
	var tiles = TileMapLayer.new()
	tiles.name = title
	tiles.tile_set = tile_set
	add_child(tiles)
	return tiles


func paint(tiles, area, kind):
	for x in range(area.position.x, area.end.x):
		for y in range(area.position.y, area.end.y):
			tiles.set_cell(Vector2i(x, y), 0, Vector2i(kind, 0))


## Every tile can be navigated, though those of one column are solid.
func solid_tiles():
	var tiles = tile_layer("Dungeon")
	paint(tiles, Rect2i(0, 0, 20, 9), Tile.FLOOR)
	paint(tiles, Rect2i(10, 0, 1, 9), Tile.SOLID_FLOOR)
	await wait(0.1)
	bot(Vector2(48, 144), [Vector2(590, 144)])
	await wait(12)


## Each bot has a room of 20 by 5 tiles, with its trouble in column 10.
func tiled_rooms():
	var ground = tile_layer("Ground")
	var furniture = tile_layer("Furniture")
	var titles = ["Overlaid", "Sealed", "Corner", "Wide", "WalledIn", "Late", "Snail", "Fine", "East"]
	for room in titles.size():
		paint(ground, Rect2i(-1, 6 * room - 1, 22, 7), Tile.WALL)
		paint(ground, Rect2i(0, 6 * room, 20, 5), Tile.FLOOR)
	paint(furniture, Rect2i(10, 0, 1, 5), Tile.WALL)
	paint(ground, Rect2i(10, 6, 1, 5), Tile.WALL)
	paint(ground, Rect2i(10, 12, 1, 4), Tile.WALL)
	for passage in [Rect2i(10, 18, 1, 5), Rect2i(0, 48, 20, 5)]:
		paint(ground, passage, Tile.WALL)
		paint(ground, passage.grow_individual(0, -2, 0, -2), Tile.FLOOR)
	paint(ground, Rect2i(0, 24, 5, 5), Tile.WALL)
	await wait(0.1)
	var rats = {}
	for room in titles.size():
		var y = (6 * room + 2.5) * TILE
		rats[titles[room]] = bot(Vector2(48, y), [Vector2(590, y)], titles[room])
	rats["Wide"].body.scale *= 2
	rats["Snail"].speed /= 60
	var east = rats["East"]
	bot(east.stops[0], [east.body.position], "West")
	await wait(1)
	paint(ground, Rect2i(10, 30, 1, 5), Tile.SOLID_FLOOR)
	await wait(14)
