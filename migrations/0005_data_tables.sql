CREATE TABLE `data_table_parts` (
	`data_table` integer NOT NULL,
	`position` integer NOT NULL,
	`rows` text NOT NULL,
	PRIMARY KEY(`data_table`, `position`),
	FOREIGN KEY (`data_table`) REFERENCES `data_tables`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `data_tables` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`chat` text NOT NULL,
	`task` text NOT NULL,
	`source` text NOT NULL,
	`name` text NOT NULL,
	`columns` text NOT NULL,
	`only_for` text,
	`characters` integer NOT NULL,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`task`) REFERENCES `tasks`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `data_tables_by_task` ON `data_tables` (`task`);--> statement-breakpoint
CREATE INDEX `data_tables_by_chat` ON `data_tables` (`chat`);