extends Node3D
## What the 3D cases are built from.

const Walker = preload("walker.gd")

@onready var region = NavigationRegion3D.new()


func _ready():
	region.navigation_mesh = NavigationMesh.new()
	region.navigation_mesh.geometry_parsed_geometry_type = 1
	add_child(region)


func wait(seconds):
	await get_tree().create_timer(seconds, true, true).timeout


func bake():
	await wait(0.1)
	region.bake_navigation_mesh(false)
	await wait(0.1)


func with_shape(body, title, shape, at, parent):
	var collider = CollisionShape3D.new()
	collider.shape = shape
	body.add_child(collider)
	body.name = title
	body.position = at
	parent.add_child(body)
	return body


func box(title, at, size, parent = region, body = null):
	var shape = BoxShape3D.new()
	shape.size = size
	return with_shape(body if body else StaticBody3D.new(), title, shape, at, parent)


## Two rooms, with a doorway of 2 m at the origin.
func rooms():
	box("Floor", Vector3(0, -0.5, 0), Vector3(30, 1, 20))
	box("NorthWall", Vector3(0, 1.5, -5.5), Vector3(0.5, 3, 9))
	box("SouthWall", Vector3(0, 1.5, 5.5), Vector3(0.5, 3, 9))


## Its origin is the middle of its capsule. Returns its walker.
func bot(title, x, z, stops = [], body = null):
	var shape = CapsuleShape3D.new()
	shape.radius = 0.4
	shape.height = 1.8
	body = body if body else CharacterBody3D.new()
	var agent = NavigationAgent3D.new()
	agent.name = "Agent"
	agent.path_desired_distance = 0.7
	agent.target_desired_distance = 1.2
	body.add_child(agent)
	var walker = Walker.new()
	walker.name = "Brain"
	walker.stops = stops
	body.add_child(walker)
	with_shape(body, title, shape, Vector3(x, 0.901, z), self)
	return walker
