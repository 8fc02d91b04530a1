/* Lets tasks do a part of their work one at a time, in the order of their numbers. Tasks start in the order given, so
 * the one whose turn it is always has a thread. */
#ifndef GA4_ENGINE_INGEST_TURNS_H
#define GA4_ENGINE_INGEST_TURNS_H

#include <pthread.h>
#include <stdint.h>

typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t has_passed;
    uint64_t current;
} Turns;

static inline void turns_init(Turns *turns) {
    *turns = (Turns){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, 0};
}

static inline void turns_free(Turns *turns) {
    pthread_cond_destroy(&turns->has_passed);
    pthread_mutex_destroy(&turns->lock);
}

static inline void turn_await(Turns *turns, uint64_t number) {
    pthread_mutex_lock(&turns->lock);
    while (turns->current != number) pthread_cond_wait(&turns->has_passed, &turns->lock);
    pthread_mutex_unlock(&turns->lock);
}

static inline void turn_pass(Turns *turns) {
    pthread_mutex_lock(&turns->lock);
    turns->current++;
    pthread_cond_broadcast(&turns->has_passed);
    pthread_mutex_unlock(&turns->lock);
}

#endif
