#include "engine/event.h"

Event *event_add(GQueue *events, EventKind kind, char *text)
{
    Event *event = g_new(Event, 1);
    *event = (Event){.kind = kind, .text = text};
    g_queue_push_tail(events, event);
    return event;
}

void event_free(Event *event)
{
    g_clear_pointer(&event->profile, profile_free);
    g_clear_pointer(&event->counters, g_array_unref);
    g_free(event->text);
    g_free(event);
}
