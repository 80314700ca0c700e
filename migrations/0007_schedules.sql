CREATE TABLE `schedules` (
	`seq` integer PRIMARY KEY NOT NULL,
	`id` text NOT NULL,
	`chat` text NOT NULL,
	`direct` integer NOT NULL,
	`author` text NOT NULL,
	`language` text NOT NULL,
	`created_at` integer NOT NULL,
	`made_by` text NOT NULL,
	`kind` text NOT NULL,
	`text` text NOT NULL,
	`people` text NOT NULL,
	`cron` text,
	`rule_in_words` text,
	`time_zone` text NOT NULL,
	`status` text NOT NULL,
	`paused_for` text,
	`due_at` integer NOT NULL,
	`run` text,
	`run_at` integer,
	`succeeded_at` integer,
	`failures` integer DEFAULT 0 NOT NULL,
	`failed_run` text
);
--> statement-breakpoint
CREATE INDEX `schedules_by_chat` ON `schedules` (`chat`);--> statement-breakpoint
CREATE INDEX `schedules_by_time` ON `schedules` (`status`,`due_at`);