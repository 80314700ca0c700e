CREATE TABLE `names` (
	`chat` text NOT NULL,
	`id` text NOT NULL,
	`name` text,
	`is_direct` integer DEFAULT false NOT NULL,
	`due_at` integer DEFAULT 0 NOT NULL,
	`problem` text,
	PRIMARY KEY(`chat`, `id`)
);
--> statement-breakpoint
CREATE TABLE `sign_outs` (
	`cookie` text PRIMARY KEY NOT NULL,
	`expires_at` integer NOT NULL
);
--> statement-breakpoint
ALTER TABLE `task_index` ADD `asker` text;--> statement-breakpoint
ALTER TABLE `task_index` ADD `words` text DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE `task_index` ADD `outcome` text;--> statement-breakpoint
ALTER TABLE `task_index` ADD `is_stale` integer DEFAULT true NOT NULL;--> statement-breakpoint
CREATE INDEX `task_index_stale` ON `task_index` (`seq`) WHERE is_stale = 1 and chat is not null;