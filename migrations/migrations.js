import journal from './meta/_journal.json';
import m0000 from './0000_tables.sql';
import m0001 from './0001_memory_index.sql';
import m0002 from './0002_notes.sql';
import m0003 from './0003_advisor_lists.sql';
import m0004 from './0004_estimated_spend.sql';
import m0005 from './0005_data_tables.sql';
import m0006 from './0006_faults_and_ratings.sql';
import m0007 from './0007_schedules.sql';
import m0008 from './0008_task_search.sql';
import m0009 from './0009_knowledge.sql';
import m0010 from './0010_reminded_people.sql';

  export default {
    journal,
    migrations: {
      m0000,
m0001,
m0002,
m0003,
m0004,
m0005,
m0006,
m0007,
m0008,
m0009,
m0010
    }
  }
  