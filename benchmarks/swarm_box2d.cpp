#include "benchmarks/swarm_box2d.h"

#include <box2d/box2d.h>
#include <cmath>
#include <initializer_list>

static const float METRE = 32;

static void add_box(b2World *world, b2BodyDef body, float x, float y, float width, float height)
{
    b2PolygonShape shape;
    shape.SetAsBox(width / 2 / METRE, height / 2 / METRE);
    b2FixtureDef fixture;
    fixture.shape = &shape;
    fixture.density = 1;
    fixture.friction = 0;
    fixture.restitution = 1;
    fixture.restitutionThreshold = 0;
    body.position.Set(x / METRE, y / METRE);
    world->CreateBody(&body)->CreateFixture(&fixture);
}

void *box2d_swarm_create(void)
{
    auto *world = new b2World(b2Vec2(0, 0));
    world->SetAllowSleeping(false);
    world->SetContinuousPhysics(false);
    b2BodyDef body;
    for (float edge : { -50.0F, 8050.0F }) {
        add_box(world, body, edge, 4000, 100, 8200);
        add_box(world, body, 4000, edge, 8200, 100);
    }
    body.type = b2_dynamicBody;
    body.fixedRotation = true;
    for (int i = 0; i < 10000; i++) {
        double speed = (64 + std::fmod(i * 0.7548776662, 1) * 96) / METRE;
        int row = i / 100;
        body.linearVelocity.Set(float(speed * std::cos(i * 2.399963)),
                                float(speed * std::sin(i * 2.399963)));
        add_box(world, body, float(40 + i % 100 * 80), float(40 + row * 80), 16, 16);
    }
    return world;
}

void box2d_swarm_step(void *swarm)
{
    static_cast<b2World *>(swarm)->Step(1.0F / 60, 8, 3);
}

double box2d_swarm_energy(void *swarm)
{
    double sum = 0;
    for (const b2Body *body = static_cast<b2World *>(swarm)->GetBodyList(); body;
         body = body->GetNext()) {
        sum += body->GetLinearVelocity().LengthSquared() * METRE * METRE;
    }
    return sum;
}

void box2d_swarm_destroy(void *swarm)
{
    delete static_cast<b2World *>(swarm);
}
