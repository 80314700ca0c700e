CREATE TABLE `notes` (
	`seq` integer PRIMARY KEY NOT NULL,
	`id` text NOT NULL,
	`chat` text NOT NULL,
	`author` text NOT NULL,
	`at` integer NOT NULL,
	`text` text NOT NULL,
	`people` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `notes_by_chat` ON `notes` (`chat`);--> statement-breakpoint
CREATE INDEX `tasks_by_time` ON `tasks` (`chat`,`created_at`);