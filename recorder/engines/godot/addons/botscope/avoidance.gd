## What avoidance does to a bot. It can hold one back with nothing touching it.

const Space := preload("space.gd")

## It is held back when less than this share of its speed is left along its way.
const HELD_SHARE := 0.25
## An obstacle within this many of its agent's radii is what holds it.
const REACH_RADII := 1.5

## The instance ids of every NavigationObstacle2D and 3D.
static var _obstacles: Dictionary[int, bool] = {}

var _agent: Node
var _space: Space
var _safe_velocity: Variant
var _was_ever_asked := false


func _init(agent: Node, space: Space) -> void:
	_agent = agent
	_space = space
	agent.connect(&"velocity_computed", _on_velocity_computed)


static func consider(node: Node) -> void:
	if node is NavigationObstacle3D or node is NavigationObstacle2D:
		_obstacles[node.get_instance_id()] = true


## The velocity that the game asks avoidance for, or null. Some switch it on only to be avoided.
func asked_velocity() -> Variant:
	if not _agent.get(&"avoidance_enabled"):
		return null
	var asked := _space.vector(_agent.get(&"velocity"))
	_was_ever_asked = _was_ever_asked or asked != Vector3.ZERO
	if _was_ever_asked:
		return asked
	return null


## The velocity that the game gives an agent whose avoidance is off, which Godot ignores.
func ignored_velocity() -> Vector3:
	return Vector3.ZERO if _agent.get(&"avoidance_enabled") else _space.vector(_agent.get(&"velocity"))


## The radius by which a body of this radius keeps its distance from others.
func spacing(radius: float) -> float:
	return maxf(radius, _agent.get(&"radius") as float) if _was_ever_asked else radius


## Whether it leaves the bot any velocity to move by.
func lets_it_go() -> bool:
	return _safe_velocity != null and _space.along_the_ground(_space.vector(_safe_velocity)) != Vector3.ZERO


## The `forces` field while it is held back, and otherwise nothing.
func forces() -> Dictionary:
	if _safe_velocity == null or not _agent.get(&"avoidance_enabled"):
		return {}
	var fastest: float = _agent.get(&"max_speed")
	var seek := _space.along_the_ground(_space.vector(_agent.get(&"velocity"))).limit_length(fastest)
	var safe := _space.along_the_ground(_space.vector(_safe_velocity))
	if seek == Vector3.ZERO or safe.dot(seek) >= HELD_SHARE * seek.length_squared():
		return {}
	return {"seek": seek, "avoidance": safe - seek}


## The `node` and `normal` of the obstacle that it is up against, or nothing.
func obstacle_at(position: Vector3, height: float) -> Dictionary:
	var found := {}
	var least_gap: float = REACH_RADII * _agent.get(&"radius")
	for key: int in _obstacles.keys():
		var obstacle := instance_from_id(key) as Node
		if obstacle == null or not obstacle.is_inside_tree():
			_obstacles.erase(key)
		elif _avoids(obstacle):
			var away := position - _nearest_point(obstacle, position)
			var across := _space.along_the_ground(away)
			var gap: float = across.length() - obstacle.get(&"radius")
			if gap < least_gap and (away - across).length() <= height:
				least_gap = gap
				found = {"node": obstacle, "normal": across.normalized()}
	return found


func _avoids(obstacle: Node) -> bool:
	var is_in_its_space := (obstacle is Node2D) == _space.is_flat
	var layers: int = obstacle.get(&"avoidance_layers") & _agent.get(&"avoidance_mask")
	return is_in_its_space and layers != 0 and obstacle.get(&"avoidance_enabled")


## On its outline, or its middle if it has none.
func _nearest_point(obstacle: Node, to: Vector3) -> Vector3:
	var pose := _space.pose_of(obstacle)
	var outline := pose * _space.vectors(obstacle.get(&"vertices"))
	var nearest := pose.origin
	for index in outline.size():
		var point := Geometry3D.get_closest_point_to_segment(to, outline[index - 1], outline[index])
		if point.distance_to(to) < nearest.distance_to(to):
			nearest = point
	return nearest


func _on_velocity_computed(velocity: Variant) -> void:
	_safe_velocity = velocity
