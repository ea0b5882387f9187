/* What the parts that write new actors share. */
#pragma once
#include "editor/documents/xml_edit_job.h"

/* A newcomer as it is to be written. */
typedef struct {
    const Newcomer *newcomer;
    Name name;
    Buffer tags;               /* those that its prototype lacks */
    ARRAY(PropertyEdit) edits; /* from its prototype, component by component; it owns the values */
} Arrival;

typedef ARRAY(Arrival) Arrivals;
typedef ARRAY(const XmlNode *) XmlNodes;

/* xml_edit_objects.c */
void gather_object_layers(const XmlNode *parent, XmlNodes *layers);
bool arrival_fits_object(const Job *job, const Arrival *arrival);
bool job_add_objects(Job *job, const Arrivals *arrivals); /* all of which fit */
