#include "core/mesh/ray_caster.hpp"

#include <embree4/rtcore.h>

#include "core/base/error.hpp"

namespace palatrace {
namespace {

RTCDevice shared_device() {
  static const RTCDevice device = rtcNewDevice(nullptr);
  if (device == nullptr) throw Error("The ray caster could not start on this processor.");
  return device;
}

}  // namespace

RayCaster::RayCaster(const Mesh& mesh) : scene_(rtcNewScene(shared_device()), rtcReleaseScene) {
  rtcSetSceneBuildQuality(scene_.get(), RTC_BUILD_QUALITY_LOW);
  rtcSetSceneFlags(scene_.get(), RTC_SCENE_FLAG_ROBUST);
  if (!mesh.faces.empty()) {
    RTCGeometry triangles = rtcNewGeometry(shared_device(), RTC_GEOMETRY_TYPE_TRIANGLE);
    rtcSetGeometryBuildQuality(triangles, RTC_BUILD_QUALITY_LOW);
    auto* vertices = static_cast<Eigen::Vector3f*>(rtcSetNewGeometryBuffer(
        triangles, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(Eigen::Vector3f), mesh.vertices_mm.size()));
    auto* faces = static_cast<Face*>(rtcSetNewGeometryBuffer(triangles, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                                             sizeof(Face), mesh.faces.size()));
    for (const Vec3& vertex : mesh.vertices_mm) *vertices++ = vertex.cast<float>();
    std::ranges::copy(mesh.faces, faces);
    rtcCommitGeometry(triangles);
    rtcAttachGeometry(scene_.get(), triangles);
    rtcReleaseGeometry(triangles);
  }
  rtcCommitScene(scene_.get());
}

std::optional<RayHit> RayCaster::cast(const Vec3& origin_mm, const Vec3& unit_direction) const {
  const Eigen::Vector3f origin = origin_mm.cast<float>();
  const Eigen::Vector3f direction = unit_direction.cast<float>();
  RTCRayHit query{};
  query.ray = {.org_x = origin.x(),
               .org_y = origin.y(),
               .org_z = origin.z(),
               .dir_x = direction.x(),
               .dir_y = direction.y(),
               .dir_z = direction.z(),
               .tfar = std::numeric_limits<float>::infinity(),
               .mask = ~0U};
  query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
  rtcIntersect1(scene_.get(), &query);
  if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return std::nullopt;
  return RayHit{query.hit.primID, query.ray.tfar, query.hit.u, query.hit.v};
}

std::vector<std::optional<RayHit>> RayCaster::cast(std::span<const Vec3> origins_mm, const Vec3& unit_direction) const {
  constexpr std::size_t packet_size = 8;
  const Eigen::Vector3f direction = unit_direction.cast<float>();
  std::vector<std::optional<RayHit>> hits(origins_mm.size());
  for (std::size_t first = 0; first < origins_mm.size(); first += packet_size) {
    const std::size_t count = std::min(packet_size, origins_mm.size() - first);
    alignas(32) std::array<int, packet_size> is_active{};
    RTCRayHit8 query{};
    for (std::size_t lane = 0; lane < count; ++lane) {
      const Eigen::Vector3f origin = origins_mm[first + lane].cast<float>();
      is_active[lane] = -1;
      query.ray.org_x[lane] = origin.x();
      query.ray.org_y[lane] = origin.y();
      query.ray.org_z[lane] = origin.z();
      query.ray.dir_x[lane] = direction.x();
      query.ray.dir_y[lane] = direction.y();
      query.ray.dir_z[lane] = direction.z();
      query.ray.tfar[lane] = std::numeric_limits<float>::infinity();
      query.ray.mask[lane] = ~0U;
      query.hit.geomID[lane] = RTC_INVALID_GEOMETRY_ID;
    }
    RTCIntersectArguments options;
    rtcInitIntersectArguments(&options);
    options.flags = RTC_RAY_QUERY_FLAG_COHERENT;
    rtcIntersect8(is_active.data(), scene_.get(), &query, &options);
    for (std::size_t lane = 0; lane < count; ++lane) {
      if (query.hit.geomID[lane] != RTC_INVALID_GEOMETRY_ID)
        hits[first + lane] = {query.hit.primID[lane], query.ray.tfar[lane], query.hit.u[lane], query.hit.v[lane]};
    }
  }
  return hits;
}

}  // namespace palatrace
