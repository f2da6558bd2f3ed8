// The swarm in Box2D, at 32 pixels to the metre.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

void *box2d_swarm_create(void);
void box2d_swarm_step(void *swarm);
// The sum of the squares of the speeds, in pixels a second.
double box2d_swarm_energy(void *swarm);
void box2d_swarm_destroy(void *swarm);

#ifdef __cplusplus
}
#endif
