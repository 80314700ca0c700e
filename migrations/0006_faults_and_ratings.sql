CREATE TABLE `last_faults` (
	`role` text NOT NULL,
	`name` text NOT NULL,
	`at` integer NOT NULL,
	`kind` text NOT NULL,
	`detail` text NOT NULL,
	`task` text,
	`in_a_row` integer NOT NULL,
	PRIMARY KEY(`role`, `name`)
);
--> statement-breakpoint
CREATE TABLE `ratings` (
	`task` text PRIMARY KEY NOT NULL,
	`rating` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `daily_spend_by_day` ON `daily_spend` (`day`);--> statement-breakpoint
-- Of an advisor's last call, only a run of failures is known for certain.
INSERT INTO `last_faults` SELECT 'advisor', `advisor`, `failed_at`, 'error', '', NULL, `failures_in_a_row` FROM `advisor_health` WHERE `failures_in_a_row` > 0;
