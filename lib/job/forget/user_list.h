/* The ids that a job was told to forget. */
#ifndef GA4_JOB_FORGET_USER_LIST_H
#define GA4_JOB_FORGET_USER_LIST_H

#include "job/job.h"

typedef ARRAY(Text) UserIds;

/* Those that were added, and the lines of the file. They last as long as the job's run. It is an error to have none. */
ga4_status list_user_ids(Job *job, UserIds *ids);

#endif
