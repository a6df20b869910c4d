## What a script has made of its targets. An agent keeps its target when its script turns to something
## else, so only the past tells a bot that has chosen to stand from one that never got going.

## A bot rests if it neither makes nor asks for this many radii a second. A creeping one makes more.
const REST_SPEED := 0.03
const REST_SECONDS := 0.25
## A bot has set out once it is this many radii from where it got its target.
const SET_OUT_RADII := 2.0
## Many scripts choose the next target first, and wait afterwards.
const DELAY_SECONDS := 15.0

## It has set out for some target, so its script can move it.
var has_walked := false
var has_set_out := false
var is_resting := false
## It has walked before, and has not had this target for long.
var may_yet_set_out := false

var _goal := Vector3.INF
var _given_at := Vector3.INF
var _given_seconds := 0.0
var _rests_at := Vector3.INF
var _rest_seconds := 0.0


## [param place] is along the ground. [param want] is null if it is not known.
func follow(goal: Vector3, place: Vector3, want: Variant, seconds: float, radius: float) -> void:
	if goal.distance_to(_goal) > SET_OUT_RADII * radius or seconds < _given_seconds:
		_given_at = place
		_given_seconds = seconds
		has_set_out = false
	_goal = goal
	if not has_set_out and place.distance_to(_given_at) > SET_OUT_RADII * radius:
		has_set_out = true
		has_walked = true
	may_yet_set_out = has_walked and seconds - _given_seconds < DELAY_SECONDS
	var has_moved := place.distance_to(_rests_at) > REST_SPEED * REST_SECONDS * radius
	if has_moved or (want != null and (want as Vector3).length() > REST_SPEED * radius):
		_rests_at = place
		_rest_seconds = seconds
	is_resting = absf(seconds - _rest_seconds) >= REST_SECONDS
