// The peer: bakes triangles with Recast, then answers queries with Detour. See detour.rs for the exchange.

#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <ctime>
#include <iostream>
#include <limits>
#include <numeric>
#include <vector>

namespace {

constexpr float kCellHeight = 0.05f;
constexpr int kLongestPath = 1 << 16;

struct Job {
    int rounds;
    bool flat;
    float contour_error, cell, radius, height, climb;
    std::vector<float> corners, pairs;
};

void require(bool succeeded, const char* step) {
    if (!succeeded) {
        std::cerr << step << " failed\n";
        std::exit(1);
    }
}

long long cpu_nanos() {
    timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

template <typename Work>
long long cpu_time(Work work) {
    const long long started = cpu_nanos();
    work();
    return cpu_nanos() - started;
}

std::vector<float> read_floats() {
    size_t count = 0;
    std::cin >> count;
    std::vector<float> floats(count);
    for (float& value : floats) std::cin >> value;
    return floats;
}

// RecastDemo's single-tile steps. A flat map has no ledges or heights, so it is spared those steps.
void bake(const Job& job, dtNavMesh& navmesh) {
    rcContext context(false);
    const int vertices = job.corners.size() / 3, triangles = vertices / 3;
    const int height = std::lround(job.height / kCellHeight), climb = std::lround(job.climb / kCellHeight);
    std::vector<int> indices(vertices);
    std::iota(indices.begin(), indices.end(), 0);

    float min[3], max[3];
    rcCalcBounds(job.corners.data(), vertices, min, max);
    for (int axis = 0; axis < 3; ++axis) min[axis] = std::floor(min[axis]) - 1, max[axis] += 1;
    int width, depth;
    rcCalcGridSize(min, max, job.cell, &width, &depth);
    rcHeightfield solid;
    require(rcCreateHeightfield(&context, solid, width, depth, min, max, job.cell, kCellHeight), "heightfield");
    std::vector<unsigned char> areas(triangles);
    rcMarkWalkableTriangles(&context, 45, job.corners.data(), vertices, indices.data(), triangles, areas.data());
    require(rcRasterizeTriangles(&context, job.corners.data(), areas.data(), triangles, solid, climb), "raster");
    if (!job.flat) {
        rcFilterLowHangingWalkableObstacles(&context, climb, solid);
        rcFilterLedgeSpans(&context, height, climb, solid);
        rcFilterWalkableLowHeightSpans(&context, height, solid);
    }

    rcCompactHeightfield* open = rcAllocCompactHeightfield();
    rcContourSet* contours = rcAllocContourSet();
    rcPolyMesh* mesh = rcAllocPolyMesh();
    rcPolyMeshDetail* detail = rcAllocPolyMeshDetail();
    require(rcBuildCompactHeightfield(&context, height, climb, solid, *open), "compaction");
    if (job.radius > 0) require(rcErodeWalkableArea(&context, std::ceil(job.radius / job.cell), *open), "erosion");
    require(rcBuildDistanceField(&context, *open), "distance field");
    require(rcBuildRegions(&context, *open, 0, 0, 400), "regions");
    require(rcBuildContours(&context, *open, job.contour_error, 0, *contours), "contours");
    require(rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *mesh), "polygons");
    std::fill_n(mesh->flags, mesh->npolys, 1);

    dtNavMeshCreateParams params{};
    params.verts = mesh->verts, params.vertCount = mesh->nverts;
    params.polys = mesh->polys, params.polyCount = mesh->npolys, params.nvp = mesh->nvp;
    params.polyAreas = mesh->areas, params.polyFlags = mesh->flags;
    if (!job.flat) {
        require(rcBuildPolyMeshDetail(&context, *mesh, *open, 6 * job.cell, 0.2f, *detail), "detail");
        params.detailMeshes = detail->meshes;
        params.detailVerts = detail->verts, params.detailVertsCount = detail->nverts;
        params.detailTris = detail->tris, params.detailTriCount = detail->ntris;
    }
    params.walkableHeight = job.height, params.walkableRadius = job.radius, params.walkableClimb = job.climb;
    params.cs = job.cell, params.ch = kCellHeight, params.buildBvTree = true;
    rcVcopy(params.bmin, mesh->bmin), rcVcopy(params.bmax, mesh->bmax);
    unsigned char* data;
    int size;
    require(dtCreateNavMeshData(&params, &data, &size), "navmesh data");
    require(dtStatusSucceed(navmesh.init(data, size, DT_TILE_FREE_DATA)), "navmesh");
    rcFreeCompactHeightfield(open), rcFreeContourSet(contours), rcFreePolyMesh(mesh), rcFreePolyMeshDetail(detail);
}

struct Answer {
    long long nanos = 1LL << 62;
    bool complete = false;
    std::vector<float> points;
};

// Finding the two polygons is not timed.
void answer(const dtNavMeshQuery& query, const float* pair, Answer& result) {
    static dtPolyRef corridor[kLongestPath];
    static float points[3 * kLongestPath];
    const dtQueryFilter filter;
    const float reach[3] = {0.5f, 1, 0.5f};
    dtPolyRef first = 0, last = 0;
    float start[3], goal[3];
    query.findNearestPoly(pair, reach, &filter, &first, start);
    query.findNearestPoly(pair + 3, reach, &filter, &last, goal);
    int polygons = 0, turns = 0;
    result.nanos = std::min(result.nanos, cpu_time([&] {
        query.findPath(first, last, start, goal, &filter, corridor, &polygons, kLongestPath);
        if (polygons > 0) {
            query.findStraightPath(start, goal, corridor, polygons, points, nullptr, nullptr, &turns, kLongestPath);
        }
    }));
    result.complete = polygons > 0 && corridor[polygons - 1] == last;
    result.points.assign(points, points + 3 * turns);
}

}  // namespace

int main() {
    Job job;
    std::cin >> job.rounds >> job.flat >> job.contour_error >> job.cell >> job.radius >> job.height >> job.climb;
    job.corners = read_floats(), job.pairs = read_floats();
    require(!std::cin.fail(), "reading the job");

    long long baking = 1LL << 62, clock = 1LL << 62;
    std::vector<dtNavMesh> navmeshes(job.rounds);
    for (dtNavMesh& navmesh : navmeshes) baking = std::min(baking, cpu_time([&] { bake(job, navmesh); }));
    for (int round = 0; round < 1000; ++round) clock = std::min(clock, cpu_time([] {}));

    const dtNavMesh& navmesh = navmeshes[0];
    dtNavMeshQuery query;
    require(dtStatusSucceed(query.init(&navmesh, kLongestPath - 1)), "query");
    std::vector<Answer> answers(job.pairs.size() / 6);
    for (int round = 0; round < job.rounds; ++round) {
        for (size_t pair = 0; pair < answers.size(); ++pair) answer(query, &job.pairs[6 * pair], answers[pair]);
    }
    std::cout << baking << ' ' << navmesh.getTile(0)->header->polyCount << '\n';
    std::cout.precision(std::numeric_limits<float>::max_digits10);
    for (const Answer& each : answers) {
        std::cout << std::max(each.nanos - clock, 0LL) << ' ' << each.complete;
        for (float value : each.points) std::cout << ' ' << value;
        std::cout << '\n';
    }
}
