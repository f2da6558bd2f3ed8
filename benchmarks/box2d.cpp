#include "benchmarks/box2d.h"

#if defined(BENCH_LINKS_BOX2D) && __has_include(<box2d/b2_world.h>)

#include <box2d/box2d.h>

static const double METRE = 32;

static float metres(double pixels)
{
    return float(pixels / METRE);
}

static void add_body(b2World *world, const plain_body &given, int index)
{
    b2BodyDef body;
    body.type = given.mass > 0 ? b2_dynamicBody : b2_staticBody;
    body.position.Set(metres(given.x), metres(given.y));
    body.linearVelocity.Set(metres(given.vx), metres(given.vy));
    body.fixedRotation = given.fixed_rotation != 0;
    body.userData.pointer = uintptr_t(index);
    b2PolygonShape box;
    box.SetAsBox(metres(given.width / 2), metres(given.height / 2));
    b2CircleShape circle;
    circle.m_radius = metres(given.radius);
    b2FixtureDef fixture;
    fixture.shape = given.radius > 0 ? static_cast<b2Shape *>(&circle) : &box;
    fixture.density = float(given.mass);
    fixture.friction = float(given.friction);
    fixture.restitution = float(given.restitution);
    fixture.restitutionThreshold = 0;
    world->CreateBody(&body)->CreateFixture(&fixture);
}

static void *box2d_create(const plain_body *bodies, int count, double gravity)
{
    auto *world = new b2World(b2Vec2(0, metres(gravity)));
    world->SetAllowSleeping(false);
    world->SetContinuousPhysics(false);
    for (int i = 0; i < count; i++) {
        add_body(world, bodies[i], i);
    }
    return world;
}

static void box2d_step(void *world)
{
    static_cast<b2World *>(world)->Step(1.0F / 60, 8, 3);
}

static void box2d_read(void *world, plain_body *bodies)
{
    for (b2Body *body = static_cast<b2World *>(world)->GetBodyList(); body;
         body = body->GetNext()) {
        plain_body &out = bodies[body->GetUserData().pointer];
        out.x = body->GetPosition().x * METRE;
        out.y = body->GetPosition().y * METRE;
        out.vx = body->GetLinearVelocity().x * METRE;
        out.vy = body->GetLinearVelocity().y * METRE;
    }
}

static void box2d_destroy(void *world)
{
    delete static_cast<b2World *>(world);
}

const box2d_peer *box2d_find(void)
{
    static const box2d_peer peer = { b2_version.major, b2_version.minor, box2d_create,
                                     box2d_step,       box2d_read,       box2d_destroy };
    return &peer;
}

#else

const box2d_peer *box2d_find(void)
{
    return nullptr;
}

#endif
