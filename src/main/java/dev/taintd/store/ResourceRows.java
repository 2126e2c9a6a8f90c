package dev.taintd.store;

import org.springframework.data.jpa.repository.JpaRepository;

interface ResourceRows extends JpaRepository<ResourceRow, String> {}
