## The chasers of one quarry. Those that wait behind one that has got there are as near as they can be.

## One rank is at most this many radii behind the next.
const RANK_RADII := 4.0
const COUNT_SECONDS := 0.5

## Since the last count, by each chaser's key: how far it is from the quarry.
var _distances: Dictionary[int, float] = {}
var _satisfied: Dictionary[int, bool] = {}
var _waiting: Dictionary[int, bool] = {}
var _counted_seconds := -INF


func note(key: int, distance: float, is_satisfied: bool) -> void:
	_distances[key] = distance
	_satisfied[key] = is_satisfied


func holds_back(key: int, seconds: float, radius: float) -> bool:
	if absf(seconds - _counted_seconds) >= COUNT_SECONDS:
		_counted_seconds = seconds
		_count(RANK_RADII * radius)
	return key in _waiting


func _count(rank: float) -> void:
	var places := PackedVector2Array()
	var keys := _distances.keys()
	for index in keys.size():
		places.append(Vector2(_distances[keys[index]], index))
	places.sort()
	_waiting.clear()
	var edge := rank
	for place in places:
		var key: int = keys[int(place.y)]
		if place.x <= edge:
			_waiting[key] = true
		if place.x <= edge or _satisfied[key]:
			edge = place.x + rank
	_distances.clear()
	_satisfied.clear()
