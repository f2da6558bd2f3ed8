// Copies a scene of bodies into Box2D, at 32 pixels to the metre, so that both have the same work.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

// A box, or a circle if it has a radius. It is static if it has no mass.
typedef struct plain_body {
    double x, y, vx, vy;
    double width, height, radius;
    double mass, friction, restitution;
    int fixed_rotation;
} plain_body;

typedef struct box2d_peer {
    int major, minor;
    void *(*create)(const plain_body *bodies, int count, double gravity);
    void (*step)(void *world);
    // Updates the places and velocities of the bodies that it was made from.
    void (*read)(void *world, plain_body *bodies);
    void (*destroy)(void *world);
} box2d_peer;

// NULL if it is not installed.
const box2d_peer *box2d_find(void);

#ifdef __cplusplus
}
#endif
