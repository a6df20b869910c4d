// Records DetourCrowd agents with botscope.h. One patrols; the other is sent to an island.
//
//     c++ -I/usr/include/recastnavigation c/detour_crowd.cpp -lDetourCrowd -lDetour -o crowd
//     ./crowd - | botscope import - --out crowd-1 && botscope why crowd-1
//
// `describe_navmesh` and `describe_agent` fit any game that uses DetourCrowd.

#include <DetourCommon.h>
#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>

#include <vector>

#include "botscope.h"

static void describe_navmesh(botscope_node header, const dtNavMesh &mesh) {
    botscope_node polygons = botscope_list(botscope_object(header, "navmesh"), "polygons");
    for (int index = 0; index < mesh.getMaxTiles(); index++) {
        const dtMeshTile *tile = mesh.getTile(index);
        for (int poly = 0; tile->header && poly < tile->header->polyCount; poly++) {
            botscope_node corners = botscope_list(polygons, nullptr);
            for (int corner = 0; corner < tile->polys[poly].vertCount; corner++) {
                botscope_vec(corners, nullptr, tile->verts + 3 * tile->polys[poly].verts[corner]);
            }
        }
    }
}

// What DetourCrowd does not keep: the goal before it was snapped to the navmesh, and the path's age.
struct Errand {
    const float *goal;
    int planned_frame;
};

static void describe_path(botscope_node bot, const dtCrowdAgent &agent, const dtNavMeshQuery &query, int planned_frame) {
    const dtPathCorridor &corridor = agent.corridor;
    botscope_node path = botscope_object(bot, "path");
    botscope_int(path, "planned_frame", planned_frame);
    if (agent.targetState != DT_CROWDAGENT_TARGET_VALID) {
        botscope_text(path, "status", agent.targetState == DT_CROWDAGENT_TARGET_FAILED ? "failed" : "pending");
        return;
    }
    float points[3 * 64];
    int count = 0;
    query.findStraightPath(agent.npos, corridor.getTarget(), corridor.getPath(), corridor.getPathCount(), points, nullptr,
                           nullptr, &count, 64);
    botscope_text(path, "status", agent.partial ? "partial" : "complete");
    botscope_points(path, "points", points, count);
}

static void describe_agent(botscope_node frame, dtCrowd &crowd, int id, const Errand &errand) {
    const dtCrowdAgent &agent = *crowd.getAgent(id);
    botscope_node bot = botscope_bot(frame, id, agent.npos);
    botscope_vec(bot, "vel", agent.vel);
    botscope_vec(bot, "want", agent.dvel);
    botscope_vec(bot, "goal", errand.goal);
    botscope_bool(bot, "on_navmesh", agent.state != DT_CROWDAGENT_STATE_INVALID);
    botscope_text(bot, "link", agent.state == DT_CROWDAGENT_STATE_OFFMESH ? "jump" : nullptr);
    if (agent.targetState == DT_CROWDAGENT_TARGET_NONE) {
        botscope_null(bot, "path");
    } else {
        describe_path(bot, agent, *crowd.getNavMeshQuery(), errand.planned_frame);
    }
}

// ---- The rest is a very small game. ----

// A character is a square of 2 m.
static const int COLUMNS = 12, ROWS = 4, TICK_HZ = 30;
static const char FLOOR[ROWS][COLUMNS + 1] = {
    "...  ...  ..",
    "........  ..",
    "...  ...    ",
    "...  ...    ",
};

static bool build_navmesh(dtNavMesh &mesh) {
    const unsigned short BORDER = 0x800f;
    int squares = 0, number[ROWS][COLUMNS];
    std::vector<unsigned short> vertices, polygons;
    for (int z = 0; z < ROWS; z++)
        for (int x = 0; x < COLUMNS; x++) number[z][x] = FLOOR[z][x] == '.' ? squares++ : BORDER;
    for (unsigned short z = 0; z <= ROWS; z++)
        for (unsigned short x = 0; x <= COLUMNS; x++) vertices.insert(vertices.end(), {x, 0, z});

    auto corner = [](int x, int z) { return static_cast<unsigned short>(z * (COLUMNS + 1) + x); };
    auto square = [&](int x, int z) -> unsigned short {
        return x >= 0 && x < COLUMNS && z >= 0 && z < ROWS ? number[z][x] : BORDER;
    };
    for (int z = 0; z < ROWS; z++) {
        for (int x = 0; x < COLUMNS; x++) {
            if (square(x, z) == BORDER) continue;
            polygons.insert(polygons.end(), {corner(x, z), corner(x, z + 1), corner(x + 1, z + 1), corner(x + 1, z)});
            polygons.insert(polygons.end(), {square(x - 1, z), square(x, z + 1), square(x + 1, z), square(x, z - 1)});
        }
    }
    std::vector<unsigned short> flags(squares, 1);
    std::vector<unsigned char> areas(squares, 0);

    dtNavMeshCreateParams params = {};
    params.verts = vertices.data(), params.vertCount = static_cast<int>(vertices.size() / 3);
    params.polys = polygons.data(), params.polyCount = squares, params.nvp = 4;
    params.polyFlags = flags.data(), params.polyAreas = areas.data();
    params.cs = 2, params.ch = 0.1f, params.walkableHeight = 1.8f, params.walkableClimb = 0.4f;
    dtVset(params.bmax, 2 * COLUMNS, 1, 2 * ROWS);
    unsigned char *data;
    int size;
    return dtCreateNavMeshData(&params, &data, &size) && dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA));
}

static Errand send(dtCrowd &crowd, int id, const float *goal, int frame) {
    dtPolyRef polygon = 0;
    float snapped[3];
    crowd.getNavMeshQuery()->findNearestPoly(goal, crowd.getQueryExtents(), crowd.getFilter(0), &polygon, snapped);
    crowd.requestMoveTarget(id, polygon, snapped);
    return {goal, frame};
}

int main(int argc, char **argv) {
    const char *file = argc > 1 ? argv[1] : "crowd.jsonl";
    dtNavMesh mesh;
    dtCrowd crowd;
    if (!build_navmesh(mesh) || !crowd.init(2, 0.4f, &mesh)) return fputs("cannot build the navmesh\n", stderr), 1;
    botscope *trace = botscope_open(file);
    if (!trace) return perror(file), 1;

    dtCrowdAgentParams body = {};
    body.radius = 0.4f, body.height = 1.8f, body.maxSpeed = 3.5f, body.maxAcceleration = 8;
    body.collisionQueryRange = 5, body.pathOptimizationRange = 12;
    body.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE;
    const char *names[] = {"patrol", "castaway"};
    const float west[] = {1, 0, 7}, east[] = {13, 0, 7}, shore[] = {1, 0, 1}, island[] = {22, 0, 2};

    botscope_node header = botscope_header(trace, TICK_HZ);
    botscope_text(header, "game", "detour-crowd");
    describe_navmesh(header, mesh);
    for (const float *start : {west, shore}) {
        int id = crowd.addAgent(start, &body);
        botscope_node bot = botscope_append(header, "bots");
        botscope_int(bot, "id", id);
        botscope_text(bot, "name", names[id]);
        botscope_number(bot, "radius", body.radius);
        botscope_number(bot, "height", body.height);
    }
    botscope_write(trace);

    Errand errands[] = {send(crowd, 0, east, 0), send(crowd, 1, island, 0)};
    for (int tick = 0; tick < 20 * TICK_HZ; tick++) {
        if (dtVdist(crowd.getAgent(0)->npos, errands[0].goal) < 0.5f) {
            errands[0] = send(crowd, 0, errands[0].goal == east ? west : east, tick);
        }
        crowd.update(1.0f / TICK_HZ, nullptr);

        botscope_node frame = botscope_frame(trace, tick);
        for (int id = 0; id < 2; id++) describe_agent(frame, crowd, id, errands[id]);
        botscope_write(trace);
    }
    if (botscope_close(trace) != 0) return perror(file), 1;
}
