extends "stage_3d.gd"

const EAST = Vector3(10, 0, 0)
const WEST = Vector3(-10, 0, 0)


func crate_before_the_start():
	rooms()
	await bake()
	box("Crate", Vector3(0, 0.75, 0), Vector3(1.5, 1.5, 1.5), self)
	bot("Orc", -10, 0, [EAST])
	await wait(14)


func crate_for_a_rigid_body():
	rooms()
	await bake()
	bot("Orc", -10, 0, [EAST], RigidBody3D.new()).body.lock_rotation = true
	await wait(1)
	box("Crate", Vector3(0, 0.75, 0), Vector3(1.5, 1.5, 1.5), self)
	await wait(14)


func shut_door():
	rooms()
	await bake()
	box("CellarDoor", Vector3(0, 1.5, 0), Vector3(0.2, 3, 2), self)
	bot("Orc", -10, 3, [EAST])
	await wait(14)


## It is the door that has the name, and not its collider.
func door_with_an_unnamed_body():
	rooms()
	await bake()
	var door = Node3D.new()
	door.name = "VaultDoor"
	add_child(door)
	box("StaticBody3D", Vector3(0, 1.5, 0), Vector3(0.2, 3, 2), door)
	bot("Orc", -10, 0, [EAST])
	await wait(14)


func statue_moved_in_play():
	rooms()
	await bake()
	var statue = box("Statue", Vector3(9, 0.75, 8), Vector3(1.5, 1.5, 1.5), self)
	bot("Orc", -10, 0, [EAST])
	await wait(1)
	statue.position = Vector3(0, 0.75, 0)
	await wait(14)


## Avoidance stops the bot before it touches anything.
func avoidance_obstacle():
	rooms()
	await bake()
	var fire = NavigationObstacle3D.new()
	fire.name = "Campfire"
	fire.vertices = [Vector3(-1, 0, -3), Vector3(1, 0, -3), Vector3(1, 0, 3), Vector3(-1, 0, 3)]
	fire.height = 2
	add_child(fire)
	bot("Orc", -10, 0, [EAST]).agent.avoidance_enabled = true
	await wait(16)


func chaser_behind_a_crate():
	rooms()
	await bake()
	box("Crate", Vector3(0, 0.75, 0), Vector3(1.5, 1.5, 1.5), self)
	var player = box("Player", Vector3(10, 0.9, 0), Vector3(1, 1.8, 1), self, CharacterBody3D.new())
	bot("Orc", -10, 0).quarry = player
	await wait(14)


func balcony():
	rooms()
	box("Balcony", Vector3(10, 3.5, 0), Vector3(6, 0.4, 6))
	await bake()
	bot("Orc", -10, 0, [Vector3(0.5, 9, 0) + EAST])
	await wait(18)


func avoidance_ignored():
	rooms()
	await bake()
	var orc = bot("Orc", -10, 0, [EAST])
	orc.agent.avoidance_enabled = true
	orc.uses_safe_velocity = false
	await wait(12)


func floor_without_collision():
	box("West", Vector3(-9, -0.5, 0), Vector3(12, 1, 8))
	box("East", Vector3(9, -0.5, 0), Vector3(12, 1, 8))
	var bridge = box("Bridge", Vector3(0, -0.5, 0), Vector3(6, 1, 8))
	await bake()
	bridge.free()
	bot("Orc", -10, 0, [EAST])
	await wait(12)


func lift_never_comes():
	box("Floor", Vector3(0, -0.5, 0), Vector3(30, 1, 20))
	box("Upstairs", Vector3(10, 2.5, 0), Vector3(8, 5, 8))
	box("Lift", Vector3(5, 4.9, 0), Vector3(2, 0.2, 2), self, AnimatableBody3D.new())
	var link = NavigationLink3D.new()
	link.name = "LiftLink"
	link.start_position = Vector3(3.5, 0.5, 0)
	link.end_position = Vector3(8, 5.5, 0)
	add_child(link)
	await bake()
	bot("Orc", -10, 0, [Vector3(12, 5, 0)]).waits_at_links = true
	await wait(30)


func head_on():
	box("Floor", Vector3(0, -0.5, 0), Vector3(30, 1, 1.75))
	for side in [-1, 1]:
		box("Wall", Vector3(0, 1.5, side * 0.95), Vector3(30, 3, 0.5), self)
	await bake()
	bot("Orc", -10, 0, [EAST])
	bot("Elf", 10, 0, [WEST])
	await wait(14)


## The level is a GridMap, and the wall that the navmesh does not know is CSG.
func grid_and_csg():
	var grid = GridMap.new()
	grid.name = "Paving"
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	var slab = BoxShape3D.new()
	slab.size = Vector3(2, 2, 2)
	grid.mesh_library.set_item_shapes(0, [slab, Transform3D.IDENTITY])
	for cell in 12 * 4:
		grid.set_cell_item(Vector3i(cell % 12 - 6, -1, cell / 12 - 2), 0)
	region.add_child(grid)
	var fence = CSGBox3D.new()
	fence.name = "Fence"
	fence.size = Vector3(0.4, 4, 8)
	fence.use_collision = true
	add_child(fence)
	await bake()
	bot("Orc", -10, 0, [EAST])
	await wait(12)


## A patrol, a crowd with avoidance, a guard, one that is freed, a chaser that catches up, and a pause.
func healthy():
	rooms()
	await bake()
	bot("Patrol", -10, 0, [EAST, WEST, EAST, WEST])
	bot("Guard", -13, 8)
	var brief = bot("Brief", -13, -8, [Vector3(-3, 0, -8)])
	for index in 4:
		var corner = Vector3(4, 0, 1).rotated(Vector3.UP, index * PI / 2)
		var middle = Vector3(8, 0, 5)
		var stops = [middle - corner, middle + corner, middle - corner]
		var member = bot("Crowd%d" % index, middle.x + corner.x, middle.z + corner.z, stops)
		member.agent.avoidance_enabled = true
	var player = box("Player", Vector3(10, 0.9, -7), Vector3(1, 1.8, 1), self, CharacterBody3D.new())
	var chaser = bot("Chaser", 3, -7)
	chaser.quarry = player
	chaser.agent.target_desired_distance = 0.1
	await wait(1)
	brief.body.queue_free()
	get_tree().paused = true
	await wait(15)
	get_tree().paused = false
	await wait(30)


## An archer that stops in range, the back of a mob and a corpse all stand with a path in hand.
func scripts_that_stop():
	rooms()
	await bake()
	var player = box("Player", Vector3(-2, 0.9, -7), Vector3(1, 1.8, 1), self, CharacterBody3D.new())
	var archer = bot("Archer", -13, -7)
	archer.quarry = player
	archer.reach = 8.0
	var mobbed = box("Mobbed", Vector3(12, 0.9, 0), Vector3(1, 1.8, 1), self, CharacterBody3D.new())
	for index in 3:
		var member = bot("Mob%d" % index, 3 + 2 * index, 0)
		member.quarry = mobbed
		member.agent.target_desired_distance = 0.1
	var corpse = bot("Corpse", -13, 7, [EAST])
	await wait(1)
	corpse.set_physics_process(false)
	corpse.body.collision_layer = 0
	await wait(20)


## The level grows and is baked again, and the bot is put on the new part.
func rebake():
	rooms()
	await bake()
	var orc = bot("Orc", -10, 0, [Vector3(-5, 0, 0)])
	await wait(3)
	box("Annexe", Vector3(0, -0.5, 15), Vector3(30, 1, 10))
	await bake()
	await wait(2)
	orc.body.position = Vector3(-5, 0.901, 15)
	orc.stops = [Vector3(10, 0, 15)]
	await wait(8)


func two_levels():
	for crate in ["FirstCrate", "SecondCrate"]:
		var level = load("res://tests/stage_3d.gd").new()
		add_child(level)
		level.rooms()
		await level.bake()
		level.box(crate, Vector3(0, 0.75, 0), Vector3(1.5, 1.5, 1.5), level)
		level.bot("Orc", -5, 0, [EAST])
		await wait(10)
		level.free()
		await wait(1)


func every_call():
	rooms()
	await bake()
	var orc = bot("Orc", -10, 0, [EAST])
	var statue = Node3D.new()
	statue.name = 'The "old" \\ statue'
	statue.add_to_group("botscope")
	add_child(statue)
	var loop = {"where": Vector3(1, 2, 3), "who": statue, "text": "a\tb\u0001", "nan": NAN}
	loop["again"] = [loop]
	await wait(1)
	Botscope.behaviour(orc, "Combat/Chase", "it saw the statue")
	Botscope.decision(orc, "flank", "shorter", {"charge": "too open"})
	Botscope.target(orc, statue)
	Botscope.blackboard(orc, "loop", loop)
	Botscope.blackboard(orc, "ammo", 3)
	Botscope.hold(statue, "guard")
	Botscope.event("hit", orc, statue, "with an axe")
	Botscope.event("alarm", null, self)
	Botscope.shape("arrow", [Vector3.ZERO, EAST], Color.RED)
	Botscope.hold(self, "this is no bot")
	await wait(1)
	loop.clear()


func odd_nodes():
	rooms()
	box("Flat", Vector3(3, 0, 3), Vector3.ZERO)
	region.add_child(StaticBody3D.new())
	region.add_child(GridMap.new())
	region.add_child(CSGCombiner3D.new())
	add_child(NavigationRegion3D.new())
	add_child(TileMapLayer.new())
	add_child(RigidBody2D.new())
	get_parent().add_child(NavigationAgent3D.new())
	await bake()
	var orc = bot("Orc", -10, 0, [EAST])
	var ghost = bot("Ghost", -10, 4, [EAST], Node3D.new())
	var flat = Node2D.new()
	flat.add_child(NavigationAgent2D.new())
	add_child(flat)
	await wait(1)
	ghost.set_physics_process(false)
	ghost.agent.free()
	remove_child(orc.body)
	await wait(1)
	add_child(orc.body)
	await wait(5)


## Prints where 100 bots end up, and what a tick of the recorder costs.
func hundred():
	box("Floor", Vector3(0, -0.5, 0), Vector3(120, 1, 120))
	await bake()
	var walkers = []
	for index in 100:
		var z = index - 49.5
		walkers.append(bot("Orc%d" % index, -50, z, [Vector3(50, 0, z), Vector3(-50, 0, z)]))
	var costs = []
	for recorder in Botscope.get_children():
		recorder.set_physics_process(false)
	for tick in 1200:
		await get_tree().physics_frame
		var start = Time.get_ticks_usec()
		for recorder in Botscope.get_children():
			recorder._physics_process(1.0 / 60)
		costs.append(Time.get_ticks_usec() - start)
	costs.sort()
	print("microseconds a tick: median %d, p99 %d" % [costs[600], costs[1188]])
	print("ends at ", walkers[0].body.position, walkers[-1].body.position)
