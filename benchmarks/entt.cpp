#include "benchmarks/entt.h"

#if __has_include(<entt/entity/registry.hpp>)

// So that EnTT is not charged for its checks, whatever the kind of build.
#define ENTT_DISABLE_ASSERT

#include <entt/config/version.h>
#include <entt/entity/registry.hpp>
#include <vector>

namespace
{

template <bool silent, int number> struct pair : pair_of_floats {
};

struct heavy {
    double numbers[ENTT_HEAVY_BYTES / sizeof(double)];
};

} // namespace

template <int number> struct entt::storage_type<pair<true, number>> {
    using type = entt::storage<pair<true, number>>;
};

template <> struct entt::storage_type<heavy> {
    using type = entt::storage<heavy>;
};

namespace
{

struct any_setup {
    virtual ~any_setup() = default;
    virtual void run(ecs_step step) = 0;
    virtual double checksum() = 0;
};

template <entt_setup setup> class one_setup : public any_setup
{
    using position = pair<setup >= ENTT_SILENT, 0>;
    using velocity = pair<setup >= ENTT_SILENT, 1>;

    entt::registry registry;
    entt::storage_for_t<position> &positions = registry.storage<position>();
    entt::storage_for_t<velocity> &velocities = registry.storage<velocity>();
    entt::storage_for_t<heavy> *transforms =
        setup == ENTT_HEAVY ? &registry.storage<heavy>() : nullptr;
    std::vector<entt::entity> entities = std::vector<entt::entity>(ECS_COUNT);

    void create()
    {
        for (auto &e : entities) {
            e = registry.create();
            if constexpr (setup == ENTT_HEAVY) {
                transforms->emplace(e);
            }
            positions.emplace(e, position{ { 3, 4 } });
            velocities.emplace(e, velocity{ { 1, 2 } });
        }
    }

    void iterate()
    {
        auto move = [](position &at, const velocity &by) {
            at.x += by.x;
            at.y += by.y;
        };
        if constexpr (setup == ENTT_GROUP) {
            registry.group<position, velocity>().each(move);
        } else {
            registry.view<position, velocity>().each(move);
        }
    }

  public:
    one_setup()
    {
        if constexpr (setup == ENTT_GROUP) {
            registry.group<position, velocity>();
        }
    }

    void run(ecs_step step) override
    {
        if (step == ECS_CREATE) {
            create();
        } else if (step == ECS_ITERATE) {
            iterate();
        } else if (step == ECS_REMOVE) {
            for (auto e : entities) {
                velocities.erase(e);
            }
        } else if (step == ECS_ADD) {
            for (auto e : entities) {
                velocities.emplace(e, velocity{ { 5, 6 } });
            }
        } else {
            for (auto e : entities) {
                registry.destroy(e);
            }
        }
    }

    double checksum() override
    {
        auto sum = double(registry.storage<entt::entity>().free_list());
        for (const auto &at : positions) {
            sum += at.x + at.y;
        }
        for (const auto &by : velocities) {
            sum += by.x + by.y;
        }
        return sum;
    }
};

any_setup *create(entt_setup setup)
{
    switch (setup) {
    case ENTT_VIEW:
        return new one_setup<ENTT_VIEW>;
    case ENTT_GROUP:
        return new one_setup<ENTT_GROUP>;
    case ENTT_SILENT:
        return new one_setup<ENTT_SILENT>;
    default:
        return new one_setup<ENTT_HEAVY>;
    }
}

} // namespace

const entt_peer *entt_find(void)
{
    static const entt_peer peer = {
        "EnTT " ENTT_VERSION,
        [](entt_setup setup) -> void * { return create(setup); },
        [](void *registry, ecs_step step) { static_cast<any_setup *>(registry)->run(step); },
        [](void *registry) { return static_cast<any_setup *>(registry)->checksum(); },
        [](void *registry) { delete static_cast<any_setup *>(registry); },
    };
    return &peer;
}

#else

const entt_peer *entt_find(void)
{
    return nullptr;
}

#endif
