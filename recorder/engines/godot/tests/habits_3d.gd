extends "stage_3d.gd"
## The ways in which scripts drive a bot, each in a lane of its own from x = -10 to 10.

const LANE_METRES = 12

var _lanes_taken = 0


func lanes(count):
	for lane in count:
		box("Floor", Vector3(0, -0.5, lane * LANE_METRES), Vector3(26, 1, 7))


## A bot in the next lane, on its way to the far end.
func runner(title, body = null):
	var z = _lanes_taken * LANE_METRES
	_lanes_taken += 1
	return bot(title, -10, z, [Vector3(10, 0, z)], body)


func in_lane(walker, x, y = 0.0):
	return Vector3(x, y, walker.body.position.z)


## Gives a bot a player to chase, who stands still.
func chase(walker, x = 10):
	walker.quarry = box("Hero", in_lane(walker, x, 0.9), Vector3(1, 1.8, 1), self, CharacterBody3D.new())
	return walker


## Puts a bot back at its start whenever a test holds.
func put_back(walker, is_due):
	var start = walker.body.position
	var check = func():
		if is_due.call(walker.body.position):
			walker.body.position = start
			walker.body.velocity = Vector3.ZERO
			walker.agent.target_position = walker.agent.target_position
	get_tree().physics_frame.connect(check)


func upright_rigid_body():
	var body = RigidBody3D.new()
	body.lock_rotation = true
	return body


func faulty_scripts():
	lanes(15)
	await bake()
	runner("Snail").speed /= 60
	runner("GhostSnail", Node3D.new()).speed /= 120
	chase(runner("ChasingSnail")).speed /= 60
	runner("NeverAsks").asks_for_path = false
	runner("GhostNeverAsks", Node3D.new()).asks_for_path = false
	chase(runner("ChaserNeverAsks")).asks_for_path = false
	runner("NeverSlides").slides = false
	chase(runner("ChaserNeverSlides")).slides = false
	runner("Frozen", upright_rigid_body()).body.freeze = true
	var deaf = chase(runner("ChaserIgnoresAvoidance"))
	deaf.agent.avoidance_enabled = true
	deaf.uses_safe_velocity = false
	put_back(runner("Respawner"), func(at): return at.x > 0)
	var once = runner("WalksOnce")
	once.stops.push_front(in_lane(once, -5))
	once.delay = INF
	var slowed = runner("Slowed")
	var stunned = runner("Stunned")
	Botscope.hold(stunned, "")
	var refuser = runner("Refuser")
	refuser.stops = [in_lane(refuser, 10, 9)]
	refuser.speed = 0.0
	await wait(2)
	slowed.speed /= 60
	stunned.speed = 0.0
	await wait(25)


func faulty_levels():
	lanes(7)
	box("Kerb", Vector3(6, 0.12, 0), Vector3(12, 0.24, 7))
	box("West", Vector3(-7.5, -0.5, 7 * LANE_METRES), Vector3(11, 1, 7))
	box("East", Vector3(7.5, -0.5, 7 * LANE_METRES), Vector3(11, 1, 7))
	var bridge = box("Bridge", Vector3(0, -0.5, 7 * LANE_METRES), Vector3(4, 1, 7))
	await bake()
	bridge.free()
	runner("Stepper")
	var ramp = box("Ramp", in_lane(runner("Climber"), 1.5), Vector3(4, 4, 7), self)
	ramp.rotation_degrees.z = -30
	var aloft = chase(runner("ChaserBelow"))
	aloft.quarry.position.y = 6
	runner("WrongLayer").agent.navigation_layers = 2
	var blocked = [runner("Collider"), runner("InProcess"), runner("Polite")]
	blocked[0].uses_move_and_collide = true
	blocked[1].moves_in_process = true
	put_back(runner("Faller"), func(at): return at.y < -10)
	await wait(1)
	for walker in blocked:
		box("%sCrate" % walker.body.name, in_lane(walker, 0, 1), Vector3(1, 2, 7), self)
	await wait(1.1)
	blocked[2].speed = 0.0
	await wait(20)


## Each has a fix of its own, though some share a cause.
func misfits():
	lanes(7)
	box("Beam", Vector3(0, 1.95, 0), Vector3(1, 0.6, 7))
	box("Porch", Vector3(6, 0.2, LANE_METRES), Vector3(12, 0.4, 7))
	for side in [-1, 1]:
		box("Post", Vector3(0, 1.5, 2 * LANE_METRES + side * 2.25), Vector3(1, 3, 2.5))
	region.navigation_mesh.agent_height = 1.0
	region.navigation_mesh.agent_max_climb = 0.5
	await bake()
	runner("Tall")
	runner("Stepper")
	var wide = runner("Wide").body.get_child(-1)
	wide.shape = BoxShape3D.new()
	wide.shape.size = Vector3(2.4, 1.8, 2.4)
	runner("Aloof").agent.path_desired_distance = 0.1
	runner("Unheard").counts_on_avoidance = true
	box("Crate", in_lane(runner("Porter"), 0, 0.5), Vector3.ONE, self)
	var mason = runner("Mason")
	for block in [-1, 0, 1]:
		box("Block", in_lane(mason, 0, 1) + Vector3.BACK * 2 * block, Vector3(1, 2, 2), self)
	await wait(16)


func healthy_scripts():
	lanes(13)
	await bake()
	var sentries = [runner("Sentry"), runner("GhostSentry", Node3D.new())]
	sentries.append(runner("RigidSentry", upright_rigid_body()))
	var returns = [runner("Returns"), runner("ReturnsInProcess"), runner("ReturnsFromColliding")]
	returns[1].moves_in_process = true
	returns[2].uses_move_and_collide = true
	var avoider = runner("Avoider")
	avoider.agent.avoidance_enabled = true
	var eases = runner("Eases")
	var patrol = runner("Patrol")
	patrol.stops.append_array([in_lane(patrol, -10), in_lane(patrol, 10)])
	patrol.delay = 10.0
	chase(runner("Archer"), -3).reach = 8.0
	runner("Zombie").speed = 0.4
	var slug = runner("Slug")
	slug.speed = 0.1
	slug.agent.max_speed = 0.1
	put_back(runner("Lapper"), func(at): return at.x > 8.5)
	await wait(2)
	for walker in sentries:
		walker.speed = 0.0
	for walker in returns:
		walker.asks_for_path = false
	avoider.asks_for_path = false
	avoider.uses_safe_velocity = false
	avoider.body.velocity = Vector3.ZERO
	for tick in 1500:
		await get_tree().physics_frame
		eases.speed *= 0.96


## Each is after a player who stands still: a long queue, a queue behind an archer, a ring with
## avoidance, and a queue for a player who has no body.
func mobs():
	lanes(4)
	await bake()
	# Avoidance knows nothing of edges, and may shove one of the ring off its lane.
	box("Verge", Vector3(10, -0.5, 2 * LANE_METRES), Vector3(20, 1, 16), self)
	var heads = [chase(runner("Queue")), chase(runner("Archer")), chase(runner("Ring")), runner("Haunt")]
	var ghost = Node3D.new()
	ghost.add_to_group("player")
	ghost.position = in_lane(heads[3], 10)
	add_child(ghost)
	heads[3].quarry = ghost
	for head in heads:
		var members = [head]
		for index in 8:
			members.append(bot("%s%d" % [head.body.name, index], index - 9, head.body.position.z))
		for member in members:
			member.quarry = head.quarry
			member.agent.target_desired_distance = 0.1
			member.agent.avoidance_enabled = head == heads[2]
			member.reach = 6.0 if head == heads[1] else 0.0
	await wait(25)
